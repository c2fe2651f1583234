#pragma once

#include "document/files/textfile.h"
#include "document/messages.h"
#include "document/problems.h"

#include <inspeqt/json.h>
#include <inspeqt/propertyhandle.h>

namespace app {

/// How to load or create a Content.
struct ContentOptions
{
    /// Its suffix tells a table's format.
    QString path;

    /// The type of a file that names none, or of a table's rows. May be null.
    const inspeqt::Type* type = nullptr;
    inspeqt::JsonMisfits misfits = inspeqt::JsonMisfits::Fail;
    Progress progress = {};
};

/// What a save does when another format would not give the same values back.
enum class Conversion { KeepValues, Force };

/// What Content::serialize() makes.
struct Serialized
{
    std::string text;
    /// What the user should know and loses nothing, such as a cell that got an apostrophe.
    QStringList notes;
    /// With a failure: Conversion::Force would succeed. The warnings then list the values that it
    /// would change.
    bool isForceable = false;
};

/// The values in a document, be that typed JSON, any JSON or a table. Only the classes behind this
/// one know the libraries' documents.
class Content
{
public:
    /// Each is empty until create() or load().
    static std::unique_ptr<Content> makeJson();
    static std::unique_ptr<Content> makeTable();
    virtual ~Content() = default;

    /// Default values of the options' type.
    virtual inspeqt::Result create(const ContentOptions& options) = 0;
    /// After a success, the warnings are among problems().
    virtual inspeqt::Result load(std::string text, const ContentOptions& options) = 0;

    virtual bool isTable() const = 0;
    virtual inspeqt::Target target() const = 0;
    /// The compiled type of the root, or of a table's rows; null if there is none.
    virtual const inspeqt::Type* type() const = 0;
    /// The categories of the root's properties, or of a table's columns.
    virtual QStringList categories() const = 0;
    /// The root's "$type", where no such type is loaded.
    virtual QString unknownType() const { return {}; }
    /// The root's "$schema".
    virtual QString schemaReference() const { return {}; }
    /// Whether the root has that key at all, be its value a string or not.
    virtual bool namesSchema() const { return false; }
    virtual void setSchema(const inspeqt::JsonSchema& schema) = 0;

    /// Call it for every change, undo and redo.
    virtual void follow(const inspeqt::Change& change) = 0;
    /// What `inspeqt set` does with one PATH=TEXT.
    virtual inspeqt::Result assign(const inspeqt::PropertyHandle& value,
                                   const std::string& text) = 0;

    /// Returns what is wrong in the file's format, such as an unknown key or a bad cell. Past
    /// `most`, a last problem may stand for the rest.
    virtual Problems formatProblems(std::size_t most) = 0;
    /// Returns what breaks the schema. Past `most`, the last problem is of Kind::Omitted.
    virtual Problems violations(std::size_t most) const = 0;
    Problems violations() const { return violations(inspeqt::JsonSchema::usualMostProblems); }

    /// Whether a file of this name would get another format than the one that was loaded.
    virtual bool isConvertedFor(const QString& /*path*/) const { return false; }
    /// Makes the text for a file of this name, if any. Warnings tell what it leaves out.
    virtual inspeqt::Result serialize(const QString& path, Conversion conversion,
                                      Serialized& made) const = 0;

protected:
    static std::function<bool(const inspeqt::LoadProgress&)> inFractions(const Progress& progress);
    /// Empty for null.
    static QStringList categoriesOf(const inspeqt::Type* type);
};

/// A quick look at JSON text. False only if it has no such ASCII key, with escapes or without.
bool mayHoldKey(const std::string& text, const std::string& key);

/// True for the suffixes of CSV and TSV.
bool namesSpreadsheet(const QString& path);
/// True for those, and for that of JSON.
bool namesTableFormat(const QString& path);

} // namespace app
