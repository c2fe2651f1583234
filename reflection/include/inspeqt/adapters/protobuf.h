#pragma once

// Include this, and protobuf's messages, generated or dynamic, are edited in place, wherever they
// stand. It compiles against your copy of the library. A header with an annotated member that is a
// message must include it too.

#include <inspeqt/adapters/detail/protobuffields.h>
#include <inspeqt/runtimetype.h>

#include <google/protobuf/descriptor.pb.h>
#include <google/protobuf/dynamic_message.h>

#include <algorithm>
#include <mutex>
#include <set>

namespace inspeqt::detail::proto {

inline std::vector<const Field*> extensionsOf(const pb::Descriptor* message)
{
    std::vector<const Field*> extensions;
    if (message->extension_range_count() > 0)
        message->file()->pool()->FindAllExtensions(message, &extensions);
    std::sort(extensions.begin(), extensions.end(),
              [](const Field* a, const Field* b) { return a->number() < b->number(); });
    return extensions;
}

/// The types for the generated messages, or for a copy of some of a host's files. Types are never
/// freed, and the host's pool may go at any time.
class Schema
{
public:
    pb::DescriptorPool pool;
    pb::DynamicMessageFactory factory;

    const MessageType& describe(const pb::Descriptor* descriptor)
    {
        MessageType& message = m_messages[descriptor];
        if (message.type)
            return message;
        message.descriptor = descriptor;
        message.factory = &factory;
        message.type = &dynamicStruct(typeName(descriptor),
                                      [&message] { return MessageValue::create(message); });
        std::vector<DynamicMember> members;
        for (int i = 0; i < descriptor->field_count(); ++i)
            addField(message, descriptor->field(i), members);
        for (const Field* extension : extensionsOf(descriptor))
            addField(message, extension, members);
        message.members = DynamicMembers(typeName(descriptor), std::move(members));
        return message;
    }

private:
    template <class Descriptor>
    static std::string typeName(const Descriptor* descriptor)
    {
        std::string name;
        for (const char letter : descriptor->full_name())
            name.append(letter == '.' ? 2 : 1, letter == '.' ? ':' : letter);
        return name;
    }

    /// Its comment as one line; empty unless the file was parsed with its source info.
    template <class Descriptor>
    static std::string commentOf(const Descriptor* descriptor)
    {
        pb::SourceLocation source;
        descriptor->GetSourceLocation(&source);
        std::string comment;
        for (const char letter : source.leading_comments + source.trailing_comments) {
            if (static_cast<unsigned char>(letter) > ' ')
                comment += letter;
            else if (!comment.empty() && !comment.ends_with(' '))
                comment += ' ';
        }
        return comment.substr(0, comment.find_last_not_of(' ') + 1);
    }

    const Type& describe(const pb::EnumDescriptor* descriptor)
    {
        if (const auto known = m_enums.find(descriptor); known != m_enums.end())
            return *known->second;
        RuntimeEnumBuilder builder(typeName(descriptor));
        for (int i = 0; i < descriptor->value_count(); ++i) {
            const pb::EnumValueDescriptor* const value = descriptor->value(i);
            std::string tip;
            for (const char letter : commentOf(value))
                tip.append(letter == '"' || letter == '\\' ? 1 : 0, '\\') += letter;
            builder.enumerator(value->name(), value->number(),
                               tip.empty() ? tip : "ToolTip = \"" + tip + '"');
        }
        if (const Result built = builder.build(); !built)
            throw std::runtime_error(built.message());
        return *(m_enums[descriptor] = &builder.type());
    }

    void addField(MessageType& owner, const Field* descriptor, std::vector<DynamicMember>& members)
    {
        const std::string name(descriptor->is_extension() ? descriptor->full_name()
                                                          : descriptor->name());
        if (owner.fields.contains(name))
            return;
        FieldType& field = owner.fields[name] = {descriptor, &owner};
        addTypes(field);
        std::vector<Metadata::Entry> specifiers{{"NoSideEffects", ""}};
        if (std::string comment = commentOf(descriptor); !comment.empty())
            specifiers.push_back({"ToolTip", std::move(comment)});
        if (descriptor->is_extension())
            specifiers.push_back({"DisplayName", '[' + name + ']'});
        const Field* const title = field.message && descriptor->is_repeated()
            ? descriptor->message_type()->FindFieldByName("name")
            : nullptr;
        if (title && title->type() == Field::TYPE_STRING && !title->is_repeated())
            specifiers.push_back({"TitleProperty", "name"});
        DynamicMember& member = members.emplace_back();
        member = {name, field.type, Metadata(std::move(specifiers))};
        if (const pb::OneofDescriptor* oneOf = descriptor->real_containing_oneof())
            member.oneOf = oneOf->name();
    }

    const Type& elementOf(const Field* field)
    {
        if (field->message_type())
            return *describe(field->message_type()).type;
        if (field->enum_type())
            return describe(field->enum_type());
        return *withAccessors(field, []<class T>(const Accessors<T>&) { return &typeOf<T>(); });
    }

    void addTypes(FieldType& field)
    {
        const Field* const descriptor = field.descriptor;
        const pb::Descriptor* const message = descriptor->message_type();
        field.message = message ? &describe(message) : nullptr;
        field.type = field.element = &elementOf(descriptor);
        const auto create = [&field] {
            return openField(MessageValue::create(*field.owner)->slot(field));
        };
        if (descriptor->is_map())
            field.type = &dynamicMap(elementOf(message->map_key()), elementOf(message->map_value()),
                                     KeyOrder::Fixed, create);
        else if (descriptor->is_repeated())
            field.type = &dynamicArray(*field.element, create);
        else if (descriptor->has_presence())
            field.type = &dynamicOptional(*field.element, create);
    }

    std::map<const pb::Descriptor*, MessageType> m_messages;
    std::map<const pb::EnumDescriptor*, const Type*> m_enums;
};

/// A file with all that it imports, and all that extends those; each after its imports.
struct Files
{
    void add(const pb::FileDescriptor* file)
    {
        if (!seen.insert(file).second)
            return;
        for (int i = 0; i < file->dependency_count(); ++i)
            add(file->dependency(i));
        pb::FileDescriptorProto* const copy = set.add_file();
        file->CopyTo(copy);
        file->CopySourceCodeInfoTo(copy);
        for (int i = 0; i < file->message_type_count(); ++i)
            unextended.push_back(file->message_type(i));
    }

    void addExtensions()
    {
        while (!unextended.empty()) {
            const pb::Descriptor* const message = unextended.back();
            unextended.pop_back();
            for (int i = 0; i < message->nested_type_count(); ++i)
                unextended.push_back(message->nested_type(i));
            for (const Field* extension : extensionsOf(message))
                add(extension->file());
        }
    }

    pb::FileDescriptorSet set;
    std::set<const pb::FileDescriptor*> seen;
    std::vector<const pb::Descriptor*> unextended;
};

/// All that have been made, each once.
struct Schemas
{
    Schemas()
    {
        pb::FileDescriptorProto file;
        file.set_name("inspeqt.proto");
        file.add_message_type()->set_name("InspeqtNotebook");
        notebook = generated.pool.BuildFile(file)->message_type(0);
        generated.factory.SetDelegateToGeneratedFactory(true);
    }

    const MessageType& copyOf(const pb::Descriptor* descriptor)
    {
        Files files;
        files.add(descriptor->file());
        files.addExtensions();
        const auto [entry, isNew] = byContent.try_emplace(files.set.SerializePartialAsString());
        Schema& schema = entry->second;
        if (isNew) {
            byPool.emplace(&schema.pool, &schema);
            schema.pool.AllowUnknownDependencies();
            for (const pb::FileDescriptorProto& file : files.set.file())
                schema.pool.BuildFile(file);
        }
        const pb::Descriptor* const copy =
            schema.pool.FindMessageTypeByName(descriptor->full_name());
        if (!copy)
            throw std::runtime_error("protobuf cannot copy the message's schema");
        return schema.describe(copy);
    }

    std::mutex mutex;
    std::map<std::string, Schema> byContent;
    Schema& generated = byContent[{}];
    std::map<const pb::DescriptorPool*, Schema*> byPool{
        {pb::DescriptorPool::generated_pool(), &generated}};
    const pb::Descriptor* notebook;
};

inline const MessageType& messageTypeOf(const pb::Message& message)
{
    static auto* const all = new Schemas;
    const std::lock_guard lock(all->mutex);
    const pb::Descriptor* const descriptor = message.GetDescriptor();
    if (const auto own = all->byPool.find(descriptor->file()->pool()); own != all->byPool.end())
        return own->second->describe(descriptor);

    // A descriptor's address may be used again, though not while its factory lasts. So what it
    // stands for is noted in something that goes with the factory: a prototype of our own.
    auto* const notebook = const_cast<pb::Message*>(
        message.GetReflection()->GetMessageFactory()->GetPrototype(all->notebook));
    if (!notebook)
        return all->copyOf(descriptor);
    pb::UnknownFieldSet& notes = *notebook->GetReflection()->MutableUnknownFields(notebook);
    for (int i = 0; i < notes.field_count(); i += 2) {
        if (notes.field(i).fixed64() == std::bit_cast<std::uintptr_t>(descriptor))
            return *std::bit_cast<const MessageType*>(
                static_cast<std::uintptr_t>(notes.field(i + 1).fixed64()));
    }
    const MessageType& type = all->copyOf(descriptor);
    notes.AddFixed64(1, std::bit_cast<std::uintptr_t>(descriptor));
    notes.AddFixed64(2, std::bit_cast<std::uintptr_t>(&type));
    return type;
}

} // namespace inspeqt::detail::proto

template <class T>
    requires std::is_base_of_v<google::protobuf::Message, T>
struct inspeqt::DynamicTraits<T>
{
    /// Only its kind counts, so it stands for every message.
    static const Type& type()
    {
        static const Type& any = dynamicStruct("Message", [] { return nullptr; });
        return any;
    }

    static std::shared_ptr<DynamicValue> open(T& message)
    {
        return std::make_shared<detail::proto::MessageValue>(
            detail::proto::messageTypeOf(message), message, [&message] { return &message; });
    }

    /// The copy may outlive the original's pool and factory.
    static std::unique_ptr<T> clone(const T& message)
    {
        std::unique_ptr<T> copy(static_cast<T*>(detail::proto::messageTypeOf(message).create()));
        detail::proto::copyMessage(message, *copy);
        return copy;
    }
};
