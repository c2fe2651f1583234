// Real schemas with their documents, and the official test suite.

#include "reflection/formats/schema/schemachecks.h"

#include <inspeqt/editsession.h>

#include "edit/handles/schemaqueries.h"

#include <QDir>
#include <QDirIterator>

using namespace inspeqt;

namespace {

std::string contentOf(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : std::string();
}

QDir corpus(const char* folder)
{
    return QDir(QDir(QStringLiteral(IQ_CORPUS)).filePath(QString::fromUtf8(folder)));
}

Result loadSchemaOf(const QString& document, JsonSchema& schema)
{
    const QDir folder(QFileInfo(document).dir().filePath(QStringLiteral("..")));
    const bool isTiles = folder.exists(QStringLiteral("tileset.schema.json"));
    const QString name =
        isTiles ? QStringLiteral("tileset.schema.json") : QStringLiteral("schema.json");
    return schema.load(contentOf(folder.filePath(name)), [&](JsonSchema::File& file) {
        file.text = contentOf(folder.filePath(QString::fromStdString(file.path)));
        return file.text.empty() ? Result::failure("it cannot be read") : Result();
    });
}

void addValidFiles()
{
    if (!corpus("schema").exists())
        QSKIP("There is no corpus");
    QTest::addColumn<QString>("path");
    for (QDirIterator files(corpus("schema").path(), QDir::Files, QDirIterator::Subdirectories);
         files.hasNext();) {
        const QString path = files.next();
        if (files.fileInfo().dir().dirName() == u"valid")
            QTest::newRow(qPrintable(corpus("schema").relativeFilePath(path))) << path;
    }
}

/// The values in a JSON array or object, as they are spelled. Qt's parser would round the numbers.
std::vector<std::string> partsOf(const std::string& text)
{
    std::vector<std::string> parts;
    std::size_t start = 0;
    int depth = 0;
    bool isInString = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char character = text[i];
        if (isInString || character == '"') {
            i += character == '\\' ? 1 : 0;
            isInString = isInString != (character == '"');
            continue;
        }
        const bool closes = character == ']' || character == '}';
        if (depth == 1 && (closes || character == ',' || character == ':'))
            parts.push_back(
                QByteArray::fromStdString(text.substr(start, i - start)).trimmed().toStdString());
        depth += character == '[' || character == '{' ? 1 : closes ? -1 : 0;
        if (depth == 1 && std::string_view("[{,:").find(character) != std::string_view::npos)
            start = i + 1;
    }
    return parts;
}

std::string memberOf(const std::string& object, const std::string& key)
{
    const std::vector<std::string> parts = partsOf(object);
    for (std::size_t i = 0; i + 1 < parts.size(); i += 2) {
        if (parts[i] == '"' + key + '"')
            return parts[i + 1];
    }
    return {};
}

void collectHandles(const PropertyHandle& handle, std::vector<PropertyHandle>& all)
{
    all.push_back(handle);
    const Type* type = handle.contentType();
    if (type && type->kind() == TypeKind::Map) {
        for (const std::string& key : handle.keys(0, 12))
            collectHandles(handle.entry(key), all);
    } else if (type && type->kind() == TypeKind::Array && handle.size() > 0) {
        collectHandles(handle.element(0), all);
    }
}

} // namespace

class CorpusTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void validFilesPass_data() { addValidFiles(); }
    void validFilesPass()
    {
        QFETCH(QString, path);
        JsonSchema schema;
        IQ_COMPARE_TEXT(loadSchemaOf(path, schema).message(), "");
        IQ_COMPARE_TEXT(lines(schema.validate(contentOf(path))), "");
    }

    void invalidFilesFailAtTheirPath_data()
    {
        if (!corpus("schema").exists())
            QSKIP("There is no corpus");
        QTest::addColumn<QByteArray>("expected");
        QTest::newRow("3d-tiles/invalid/tileGeometricErrorNegative.json")
            << QByteArray("root.geometricError");
        QTest::newRow("web-types/invalid/pattern2.web-types.json")
            << QByteArray("contributions.html.attributes[0].pattern");
        QTest::newRow("chrome-manifest/invalid/v3_unknown_media_key.json")
            << QByteArray("commands['unknown-media-key'].suggested_key.default");
        QTest::newRow("unist/invalid/void-root.with-position.missing-end.json")
            << QByteArray("position");
    }
    void invalidFilesFailAtTheirPath()
    {
        QFETCH(QByteArray, expected);
        const QString path = corpus("schema").filePath(QString::fromUtf8(QTest::currentDataTag()));
        JsonSchema schema;
        IQ_VERIFY_OK(loadSchemaOf(path, schema));
        const std::vector<Result> problems = schema.validate(contentOf(path));
        QVERIFY2(problems.size() == 1, lines(problems).c_str());
        QVERIFY2(problems[0].path() == json(expected.toStdString()), lines(problems).c_str());
    }

    void editedFilesHaveTheProblemsOfTheirText_data() { addValidFiles(); }
    void editedFilesHaveTheProblemsOfTheirText()
    {
        QFETCH(QString, path);
        JsonSchema schema;
        IQ_VERIFY_OK(loadSchemaOf(path, schema));
        JsonDocument document;
        IQ_VERIFY_OK(document.load(contentOf(path)));
        document.setSchema(schema);
        const EditSession session({document.target()});
        std::vector<PropertyHandle> handles;
        collectHandles(session.handle(""), handles);
        handles.resize(std::min<std::size_t>(handles.size(), 25));
        // The innermost first, so that each is still there.
        for (auto handle = handles.rbegin(); handle != handles.rend(); ++handle) {
            for (const auto& member : detail::describedMembers(*handle)) {
                if (!member.isPresent)
                    IQ_VERIFY_OK(handle->insertKey(member.key));
            }
            if (const auto forms = detail::formsOf(*handle); !forms.empty())
                IQ_VERIFY_OK(detail::chooseForm(*handle, forms.size() - 1));
            IQ_COMPARE_TEXT(lines(document.problems()), lines(schema.validate(document.toText())));
        }
    }

    void officialCasesGetTheirVerdicts_data()
    {
        const QDir suite = corpus("schema-suite");
        if (!suite.exists())
            QSKIP("There is no corpus");
        QTest::addColumn<QString>("path");
        for (QDirIterator files(suite.path(), {QStringLiteral("*.json")}, QDir::Files,
                                QDirIterator::Subdirectories);
             files.hasNext();) {
            const QString path = files.next();
            QTest::newRow(qPrintable(suite.relativeFilePath(path))) << path;
        }
    }
    void officialCasesGetTheirVerdicts()
    {
        QFETCH(QString, path);
        std::string wrong;
        for (const std::string& group : partsOf(contentOf(path))) {
            std::vector<std::string> texts = {memberOf(group, "schema")};
            // These cases name no draft, and must hold with and without.
            if (path.contains(u"draft7") && texts[0].starts_with('{'))
                texts.push_back(json("{'$schema': 'http://json-schema.org/draft-07/schema#',")
                                + texts[0].substr(1));
            for (const std::string& text : texts) {
                JsonSchema schema;
                const Result loading = schema.load(text);
                IQ_VERIFY_OK(loading);
                wrong += loading.message();
                for (const std::string& test : partsOf(memberOf(group, "tests"))) {
                    ++m_verdicts;
                    if (schema.validate(memberOf(test, "data")).empty()
                        != (memberOf(test, "valid") == "true"))
                        wrong +=
                            memberOf(group, "description") + memberOf(test, "description") + '\n';
                }
            }
        }
        QVERIFY2(wrong.empty(), wrong.c_str());
        QVERIFY(std::exchange(m_verdicts, 0) > 0);
    }

private:
    int m_verdicts = 0;
};

IQ_TEST_CLASS(CorpusTest);
#include "corpustest.moc"
