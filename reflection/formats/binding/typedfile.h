#pragma once

// Loads a JSON file into a reflected object, and saves it with the rest of its text kept.

#include "formats/binding/elementtracking.h"
#include "formats/binding/typedjson.h"

namespace inspeqt::detail {

/// The object of a typed document, and what ties it to the text that it came from.
class TypedFile
{
public:
    /// Has a default object. Throws Failure.
    explicit TypedFile(const Type& type);
    TypedFile(const TypedFile&) = delete;

    /// Call it at most once, before target(). The tree of `root` must outlive this.
    Result load(JsonValue root, JsonMisfits misfits, const JsonTree::Progress& progress);

    const Type& type() const { return m_type; }
    const Target& target() const { return m_instance.target; }
    void follow(const Change& change);
    /// Throws Failure.
    std::string text(Result& warnings) const;

private:
    struct Instance
    {
        explicit Instance(const Type& type);
        ValueTree capture() const;

        /// Shared, so that a weak pointer inside the object can point at the whole.
        std::shared_ptr<Value> object;
        Target target;
    };

    /// `sourceMap` may be null.
    Result read(JsonValue root, Instance& instance, SourceMap* sourceMap,
                const JsonTree::Progress& progress) const;
    std::string textOf(const ValueTree& tree, Result& warnings) const;
    TreeNodes partsLostIn(const std::string& text, const ValueTree& tree) const;

    const Type& m_type;
    Instance m_instance;
    JsonMisfits m_misfits = JsonMisfits::Fail;
    ValueTree m_loaded;
    SourceMap m_sourceMap;
    ChangeFollower m_follower;
};

} // namespace inspeqt::detail
