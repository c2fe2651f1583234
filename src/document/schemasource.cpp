#include "document/schemasource.h"

#include "document/files/filepath.h"
#include "document/files/textfile.h"
#include "document/messages.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QUrl>

namespace app {

using namespace inspeqt;
using namespace Qt::StringLiterals;

namespace {

bool isLink(const QString& path)
{
    std::error_code error;
    return std::filesystem::is_symlink(nativePath(path), error);
}

/// Returns the paths of `name` beside each of `files` and, for a link, beside its target too: those
/// that exist, or else the last one that was tried.
QStringList beside(const QStringList& files, const QString& name)
{
    QStringList places;
    for (const QString& file : files) {
        places += siblingPath(file, name);
        if (isLink(file))
            places += siblingPath(resolvedPath(file), name);
    }
    const QString last = places.constLast();
    places.removeIf([](const QString& place) { return !exists(place); });
    places.removeDuplicates();
    return places.isEmpty() ? QStringList{last} : places;
}

/// The text of a schema that is only a reference.
std::string referenceTo(const QString& url)
{
    return QJsonDocument(QJsonObject{{u"$ref"_s, url}})
        .toJson(QJsonDocument::Compact)
        .toStdString();
}

bool isBuiltIn(const QUrl& url)
{
    if (url.host() != u"json-schema.org")
        return false;
    const Result loaded = JsonSchema().load(referenceTo(url.toString(QUrl::FullyEncoded)));
    return loaded && loaded.warnings().empty();
}

/// Reads the files of one schema.
class SchemaReader
{
    Q_DECLARE_TR_FUNCTIONS(app::SchemaReader)

public:
    explicit SchemaReader(const SchemaSource& source)
        : m_source(source)
    {
    }

    LoadedSchema run()
    {
        const auto about = [this](const QString& message) {
            const QString name = QDir::toNativeSeparators(m_source.files.value(0));
            return tr("the schema %1: %2").arg(name.isEmpty() ? m_source.builtIn : name, message);
        };
        LoadedSchema loaded;
        const Result outcome = loadInto(loaded.schema);
        if (!outcome)
            return {{}, failure(about(QString::fromStdString(outcome.message())), outcome.kind())};
        for (const QString& warning : m_ambiguities + messagesOf(outcome))
            loaded.outcome.addWarning(about(warning).toStdString());
        loaded.isAmbiguous = !m_ambiguities.isEmpty();
        return loaded;
    }

private:
    /// A file that a reference has named, and that is a link.
    struct Link
    {
        std::filesystem::path folder;
        QString target;
        std::string text;
    };

    Result loadInto(JsonSchema& schema)
    {
        if (m_source.files.isEmpty())
            return schema.load(referenceTo(m_source.builtIn));
        std::string text;
        if (Result outcome = readFirst(m_source.files, text); !outcome)
            return outcome;
        if (m_source.fragment.isEmpty())
            return schema.load(std::move(text), [this](auto& file) { return readNeighbour(file); });

        const QString name = pathFromNative(nativePath(m_source.files.first()).filename());
        const QString url = u"./"_s + QString::fromLatin1(QUrl::toPercentEncoding(name));
        return schema.load(referenceTo(url + u'#' + m_source.fragment), [&](auto& file) {
            if (file.path != name.toStdString())
                return readNeighbour(file);
            file.text = text;
            return Result();
        });
    }

    Result readNeighbour(JsonSchema::File& file)
    {
        const QString name = QString::fromStdString(file.path);
        QStringList places = beside(m_source.files, name);
        // The library does not say which file refers to it, so any link that spells it out counts.
        for (const Link& link : m_links) {
            const QString relative =
                pathFromNative(nativePath(name).lexically_relative(link.folder));
            const auto holds = [&](const char* start) {
                return link.text.find(start + relative.toStdString()) != std::string::npos;
            };
            if (const QString place = siblingPath(link.target, relative);
                !relative.isEmpty() && (holds("\"") || holds("\"./")) && exists(place))
                places.insert(exists(places.first()) ? places.size() : 0, place);
        }
        Result outcome = readFirst(places, file.text);
        if (outcome && isLink(places.first()))
            m_links.push_back(
                {nativePath(name).parent_path(), resolvedPath(places.first()), file.text});
        return outcome;
    }

    /// Reads the first of `places`, and records each other one that differs as an ambiguity.
    Result readFirst(const QStringList& places, std::string& text)
    {
        const QString& first = places.first();
        if (Result outcome = read(first, text); !outcome)
            return outcome;
        for (const QString& place : places.sliced(1)) {
            std::string other;
            if (!exists(place) || isSameFile(first, place) || (read(place, other) && other == text))
                continue;
            m_ambiguities +=
                tr("through a link, one name means both %1 and %2, which differ")
                    .arg(QDir::toNativeSeparators(first), QDir::toNativeSeparators(place));
        }
        return {};
    }

    /// A document can name any path, and a pipe or a device might never end.
    static Result read(const QString& path, std::string& text)
    {
        if (exists(path) && !isPlainFile(path))
            return failure(tr("this is not a plain file"));
        TextFile file;
        Result outcome = readText(path, {}, file);
        text = std::move(file.text);
        return outcome;
    }

    const SchemaSource& m_source;
    std::vector<Link> m_links;
    QStringList m_ambiguities;
};

} // namespace

SchemaSource schemaNamedBy(const QString& reference, const QString& document)
{
    if (reference.isEmpty() || reference.startsWith(u"//") || reference.startsWith(u"\\\\"))
        return {};
    if (QStringList named = beside({document}, reference); exists(named.first()))
        return {std::move(named)};
    const QUrl url(reference);
    if (isBuiltIn(url))
        return {.builtIn = url.toString(QUrl::FullyEncoded)};
    if (!url.host().isEmpty() || url.path().isEmpty() || !(url.isRelative() || url.isLocalFile()))
        return {};
    return {beside({document}, url.isLocalFile() ? url.toLocalFile() : url.path()),
            url.fragment(QUrl::FullyEncoded)};
}

LoadedSchema loadSchema(const SchemaSource& source)
{
    return SchemaReader(source).run();
}

} // namespace app
