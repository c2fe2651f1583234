#pragma once

// A message as a dynamic value, and one value in it. Include <inspeqt/adapters/protobuf.h>.

#include <inspeqt/dynamic.h>

#include <google/protobuf/descriptor.h>
#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/message.h>
#include <google/protobuf/unknown_field_set.h>

#include <bit>
#include <charconv>
#include <limits>
#include <map>
#include <stdexcept>

namespace inspeqt::detail::proto {

namespace pb = ::google::protobuf;
using Field = pb::FieldDescriptor;

struct MessageType;

/// Like a MessageType it is never freed, and points at no descriptor that could be.
struct FieldType
{
    const Field* descriptor = nullptr;
    const MessageType* owner = nullptr;
    /// Set for a message, and for a map's entry.
    const MessageType* message = nullptr;
    /// The types of one value, and of the whole field.
    const Type* element = nullptr;
    const Type* type = nullptr;
};

struct MessageType
{
    const pb::Descriptor* descriptor = nullptr;
    pb::MessageFactory* factory = nullptr;
    const Type* type = nullptr;
    DynamicMembers members;
    std::map<std::string, FieldType> fields;

    pb::Message* create() const { return factory->GetPrototype(descriptor)->New(); }
};

template <class T>
struct Accessors
{
    T (pb::Reflection::*get)(const pb::Message&, const Field*) const;
    T (pb::Reflection::*getAt)(const pb::Message&, const Field*, int) const;
    void (pb::Reflection::*set)(pb::Message*, const Field*, T) const;
    void (pb::Reflection::*setAt)(pb::Message*, const Field*, int, T) const;
    void (pb::Reflection::*add)(pb::Message*, const Field*, T) const;
};

/// Calls `visit` with the Accessors of a field that is no message.
template <class Visit>
decltype(auto) withAccessors(const Field* field, const Visit& visit)
{
#define IQ_PROTOBUF_CASE(KIND, T, Name)                                                            \
    case Field::CPPTYPE_##KIND:                                                                    \
        return visit(Accessors<T>{&pb::Reflection::Get##Name, &pb::Reflection::GetRepeated##Name,  \
                                  &pb::Reflection::Set##Name, &pb::Reflection::SetRepeated##Name,  \
                                  &pb::Reflection::Add##Name})
    switch (field->cpp_type()) {
        IQ_PROTOBUF_CASE(INT32, std::int32_t, Int32);
        IQ_PROTOBUF_CASE(INT64, std::int64_t, Int64);
        IQ_PROTOBUF_CASE(UINT32, std::uint32_t, UInt32);
        IQ_PROTOBUF_CASE(UINT64, std::uint64_t, UInt64);
        IQ_PROTOBUF_CASE(FLOAT, float, Float);
        IQ_PROTOBUF_CASE(DOUBLE, double, Double);
        IQ_PROTOBUF_CASE(BOOL, bool, Bool);
        IQ_PROTOBUF_CASE(ENUM, int, EnumValue);
        IQ_PROTOBUF_CASE(STRING, std::string, String);
    default:
        throw std::logic_error("a message is not a scalar");
    }
#undef IQ_PROTOBUF_CASE
}

inline std::string toHex(const std::string& bytes)
{
    std::string text;
    for (const char byte : bytes) {
        for (const int shift : {4, 0})
            text += "0123456789abcdef"[(byte >> shift) & 15];
    }
    return text;
}

inline std::string fromHex(std::string text)
{
    std::erase(text, ' ');
    std::string bytes;
    for (std::size_t i = 0; i < text.size(); i += 2) {
        const char* const digits = text.c_str() + i;
        unsigned char byte = 0;
        if (std::from_chars(digits, digits + 2, byte, 16).ptr != digits + 2)
            throw std::runtime_error("bytes are written as pairs of hexadecimal digits");
        bytes += static_cast<char>(byte);
    }
    return bytes;
}

inline bool isValidUtf8(const std::string& text)
{
    for (std::size_t i = 0; i < text.size();) {
        const auto lead = static_cast<unsigned char>(text[i++]);
        const int length = std::countl_one(lead);
        if (length == 1 || length > 4)
            return false;
        std::uint32_t code = lead & (0x7fU >> length);
        for (int rest = length - 1; rest > 0; --rest) {
            if ((text[i] & 0xc0) != 0x80)
                return false;
            code = code << 6 | (static_cast<unsigned char>(text[i++]) & 0x3fU);
        }
        constexpr std::uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
        if (code < least[length] || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff))
            return false;
    }
    return true;
}

/// Copies with the unknown fields, also between a host's schema and the copy of that.
inline void copyMessage(const pb::Message& from, pb::Message& to)
{
    if (from.GetDescriptor() == to.GetDescriptor())
        return to.CopyFrom(from);
    const std::string bytes = from.SerializePartialAsString();
    pb::io::CodedInputStream stream(reinterpret_cast<const std::uint8_t*>(bytes.data()),
                                    static_cast<int>(bytes.size()));
    stream.SetRecursionLimit(std::numeric_limits<int>::max());
    const std::unique_ptr<pb::Message> copy(to.New());
    if (from.GetDescriptor()->full_name() != to.GetDescriptor()->full_name()
        || !copy->ParsePartialFromCodedStream(&stream))
        throw std::runtime_error("protobuf cannot read it as a "
                                 + std::string(to.GetDescriptor()->full_name()));
    to.GetReflection()->Swap(&to, copy.get());
}

struct Slot;

class MessageValue final : public DynamicValue
{
public:
    /// `reach` returns the message for writing, which protobuf has to be told of.
    MessageValue(const MessageType& type, const pb::Message& message,
                 std::function<pb::Message*()> reach)
        : m_type(type)
        , m_message(&message)
        , m_reach(std::move(reach))
    {
    }
    /// An empty message of its own.
    static std::shared_ptr<MessageValue> create(const MessageType& type)
    {
        const std::shared_ptr<pb::Message> own(type.create());
        return std::make_shared<MessageValue>(type, *own, [own] { return own.get(); });
    }

    const pb::Message& read() const { return *m_message; }
    pb::Message* edit()
    {
        pb::Message* const message = m_reach();
        m_message = message;
        return message;
    }
    Slot slot(const FieldType& field);
    Slot slot(const std::string& name);

    void assign(DynamicValue& other) override
    {
        copyMessage(static_cast<MessageValue&>(other).read(), *edit());
    }
    DynamicMembers members() override { return m_type.members; }
    Value defaultOf(const std::string& name) override
    {
        return Value(*m_type.fields.at(name).type);
    }
    DynamicChild child(const std::string& name) override;
    Result setChild(const std::string& name, ObjectRef value) override;

private:
    const MessageType& m_type;
    const pb::Message* m_message;
    std::function<pb::Message*()> m_reach;
};

/// A field of one message or, with an index, an element of it. Writing past the last one appends.
struct Slot
{
    const pb::Reflection& reflection() const { return *owner->read().GetReflection(); }
    int count() const { return reflection().FieldSize(owner->read(), field); }
    Slot at(int element) const { return {owner, type, field, element}; }

    pb::Message* editMessage() const
    {
        pb::Message* const message = owner->edit();
        return index < 0       ? reflection().MutableMessage(message, field)
            : index == count() ? reflection().AddMessage(message, field)
                               : reflection().MutableRepeatedMessage(message, field, index);
    }

    std::shared_ptr<MessageValue> message() const
    {
        return std::make_shared<MessageValue>(
            *type->message,
            index < 0 ? reflection().GetMessage(owner->read(), field)
                      : reflection().GetRepeatedMessage(owner->read(), field, index),
            [slot = *this] { return slot.editMessage(); });
    }

    Value scalar() const
    {
        Value value = withAccessors(field, [this](const auto& use) {
            return Value::of(index < 0 ? (reflection().*use.get)(owner->read(), field)
                                       : (reflection().*use.getAt)(owner->read(), field, index));
        });
        if (field->type() == Field::TYPE_BYTES)
            return Value::of(toHex(*value.as<std::string>()));
        if (!field->enum_type())
            return value;
        Value choice(*type->element);
        *static_cast<std::int64_t*>(choice.ref().address()) = *value.as<int>();
        return choice;
    }

    DynamicChild get() const { return type->message ? DynamicChild(message()) : scalar(); }

    template <class T>
    void write(T value, const Accessors<T>& use) const
    {
        if (index < 0)
            (reflection().*use.set)(owner->edit(), field, std::move(value));
        else if (index == count())
            (reflection().*use.add)(owner->edit(), field, std::move(value));
        else
            (reflection().*use.setAt)(owner->edit(), field, index, std::move(value));
    }

    void setScalar(ObjectRef value) const
    {
        Value converted;
        if (field->type() == Field::TYPE_BYTES)
            converted = Value::of(fromHex(*value.as<const std::string>()));
        else if (field->enum_type())
            converted = Value::of(checkedEnum(*static_cast<const std::int64_t*>(value.address())));
        const void* const given = (converted.isValid() ? converted.ref() : value).address();
        withAccessors(field, [&]<class T>(const Accessors<T>& use) {
            write(*static_cast<const T*>(given), use);
        });
    }

    /// Protobuf's versions differ in which enums are closed, and in how to ask; so this tries.
    int checkedEnum(std::int64_t given) const
    {
        const int number = static_cast<int>(given);
        if (number == given && field->enum_type()->FindValueByNumber(number))
            return number;
        const std::unique_ptr<pb::Message> trial(owner->read().New());
        if (field->is_repeated())
            reflection().AddEnumValue(trial.get(), field, number);
        else
            reflection().SetEnumValue(trial.get(), field, number);
        if (number != given || !reflection().GetUnknownFields(*trial).empty())
            throw std::runtime_error(std::to_string(given) + " is not a value of "
                                     + type->element->name());
        return number;
    }

    /// Sets what a user has given. The host may have put any bytes in a string, though.
    Result set(ObjectRef value, bool isRestoring) const
    {
        if (field->type() == Field::TYPE_STRING && !isRestoring
            && !isValidUtf8(*value.as<const std::string>()))
            return Result::failure("a protobuf string must be UTF-8");
        setScalar(value);
        return {};
    }

    void copyFrom(const Slot& other) const
    {
        if (type->message)
            copyMessage(other.message()->read(), *editMessage());
        else
            setScalar(other.scalar().ref());
    }

    /// Sets an unset field to its declared default, or appends a default element.
    void create() const
    {
        if (type->message)
            editMessage();
        else
            setScalar((index < 0 ? scalar() : Value(*type->element)).ref());
    }

    void clear() const { reflection().ClearField(owner->edit(), field); }

    std::shared_ptr<MessageValue> owner;
    const FieldType* type = nullptr;
    /// Of the owner's own schema.
    const Field* field = nullptr;
    int index = -1;
};

inline Slot MessageValue::slot(const FieldType& field)
{
    const pb::Descriptor* const own = m_message->GetDescriptor();
    const Field* const found = field.descriptor->is_extension()
        ? own->file()->pool()->FindExtensionByNumber(own, field.descriptor->number())
        : own->field(field.descriptor->index());
    if (found)
        return {std::static_pointer_cast<MessageValue>(shared_from_this()), &field, found};
    // An extension from a pool above this message's own is never set.
    const std::shared_ptr<MessageValue> empty = create(m_type);
    empty->m_reach = [owner = std::move(empty->m_reach)]() -> pb::Message* {
        throw std::runtime_error("the message's own pool does not have this extension");
    };
    return {empty, &field, field.descriptor};
}

inline Slot MessageValue::slot(const std::string& name)
{
    return slot(m_type.fields.at(name));
}

inline Result MessageValue::setChild(const std::string& name, ObjectRef value)
{
    return slot(name).set(value, isRestoring());
}

} // namespace inspeqt::detail::proto
