#pragma once

#include <inspeqt/result.h>
#include <inspeqt/type.h>

#include <functional>

namespace inspeqt {

namespace detail {
struct SchemaData;
} // namespace detail

/// A JSON Schema of draft 04, 06, 07, 2019-09 or 2020-12. Copies are cheap, and any thread may use
/// one. JsonDocument::setSchema() lets it guide the editing of a document.
///     JsonSchema schema;
///     if (schema.load(schemaText))
///         for (const Result& problem : schema.validate(text))
///             log(problem.message());    // window.width: -5 is below the minimum of 0
class IQ_FORMATS_EXPORT JsonSchema
{
public:
    /// A file that a `$ref` names.
    struct File
    {
        /// Relative to the folder of the schema that is being loaded, as in "../common/unit.json",
        /// or absolute. It is never a URL.
        std::string path;
        /// For the reader to fill, in UTF-8.
        std::string text;
    };
    /// Reads a file, or says why it cannot. It is called only during load(), once a file.
    using FileReader = std::function<Result(File&)>;

    /// How many problems are listed unless the caller says otherwise.
    static constexpr std::size_t usualMostProblems = 1000;

    /// No schema. It accepts everything.
    JsonSchema() = default;

    /// Reads UTF-8 text, and the files that it refers to; the network is never used. It fails,
    /// and changes nothing, if the text is not JSON or not a schema. A reference that cannot be
    /// resolved, or a keyword that cannot be understood, is a warning; validate() tells
    /// of it if a value reaches it. No message quotes a file that is not JSON.
    Result load(std::string text, const FileReader& reader = {});

    /// True until a load() has succeeded.
    bool isNull() const { return !d; }

    /// What is wrong with a JSON text, in the text's order: one failure for each problem, with the
    /// path of the value. A syntax error is the only problem. Empty if the text is valid.
    /// None quotes a value that the schema makes secret. Past `usualMostProblems` of them, a last
    /// one, of Kind::Omitted, says that there are more. Where a part of the schema that could not
    /// be resolved or understood has been reached, the problem is of Kind::Unchecked.
    std::vector<Result> validate(std::string_view text) const;
    /// The same with a limit of the caller's; `SIZE_MAX` lists as many as fit in 1 GiB.
    std::vector<Result> validate(std::string_view text, std::size_t mostProblems) const;

private:
    friend struct detail::SchemaData;
    std::shared_ptr<const detail::SchemaData> d;
};

/// The JSON Schema, in draft 2020-12, which the files that toJson() writes for this type satisfy.
/// The text is empty after a failure. That goes to `outcome`, or without one to standard error.
IQ_FORMATS_EXPORT std::string toJsonSchema(const Type& type, Result* outcome = nullptr);

} // namespace inspeqt
