#pragma once

#include "support/session.h"

#include <inspeqt/adapters/protobuf.h>

#include <google/protobuf/compiler/parser.h>
#include <google/protobuf/io/tokenizer.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/text_format.h>

#include <QFile>

#include <scene.pb.h>

namespace messages {

namespace pb = google::protobuf;

/// A message of a schema that is read at run time, and which goes with it.
struct Loaded
{
    explicit Loaded(const std::string& source, const std::string& name = "M")
    {
        pb::io::ArrayInputStream input(source.data(), static_cast<int>(source.size()));
        pb::io::Tokenizer tokens(&input, nullptr);
        pb::FileDescriptorProto file;
        if (!pb::compiler::Parser().Parse(&tokens, &file))
            qFatal("The schema does not parse");
        file.set_name("loaded.proto");
        pool.BuildFile(file);
        message.reset(factory.GetPrototype(pool.FindMessageTypeByName(name))->New());
    }

    pb::DescriptorPool pool;
    pb::DynamicMessageFactory factory;
    std::unique_ptr<pb::Message> message;
};

inline std::string sceneSource()
{
    QFile file(QStringLiteral(IQ_SCENE_PROTO));
    return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : std::string();
}

inline std::string bytesOf(const pb::Message& message)
{
    std::string bytes;
    {
        pb::io::StringOutputStream output(&bytes);
        pb::io::CodedOutputStream coded(&output);
        coded.SetSerializationDeterministic(true);
        message.SerializePartialToCodedStream(&coded);
    }
    return bytes;
}

/// Protobuf's text format on one line, with unknown fields and with maps in order.
inline std::string textOf(const pb::Message& message)
{
    pb::TextFormat::Printer printer;
    printer.SetSingleLineMode(true);
    std::string text;
    printer.PrintToString(message, &text);
    return text.substr(0, text.find_last_not_of(' ') + 1);
}

inline void addUnknown(pb::Message& message, std::uint64_t value)
{
    message.GetReflection()->MutableUnknownFields(&message)->AddVarint(99, value);
}

/// Each of its messages has an unknown field.
inline scene::Node level()
{
    scene::Node root;
    std::uint64_t unknown = 0;
    const auto name = [&](scene::Node* node, const char* text) {
        node->set_name(text);
        addUnknown(*node, ++unknown);
        return node;
    };
    name(&root, "level");
    name(name(root.add_children(), "door")->add_children(), "handle");
    name(root.add_children(), "lamp")->set_power(60);
    name(root.add_children(), "rug");
    name(&(*root.mutable_links())["exit"], "hall");
    name(name(root.mutable_prefab(), "room")->add_children(), "wall");
    (*root.mutable_labels())[10] = "ten";
    (*root.mutable_labels())[-2] = "minus two";
    root.add_layers(4);
    root.add_layers(5);
    return root;
}

} // namespace messages
