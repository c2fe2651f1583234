// The manual's code for Inspeqt::Formats.

#include "subjects.h"
#include "support/testsuite.h"

#include <inspeqt/inspector.h>
#include <inspeqt/json.h>
#include <inspeqt/tabledocument.h>
#include <inspeqt/tableeditor.h>

#include <filesystem>

using namespace inspeqt;

namespace {

/// Knows one file.
Result readText(const std::filesystem::path& path, std::string& text)
{
    if (path.generic_string() != "schemas/size.json")
        return Result::failure("there is no such file");
    text = "{\"minimum\": 0}";
    return {};
}

} // namespace

class FileSnippetTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void init() { m_logged.clear(); }

    void savingAndLoading()
    {
        Lamp lamp;
        Result saving;
        std::string text = toJson(lamp, &saving); // without &saving, problems go to standard error
        lamp.power = 0;
        Result loading = fromJson(text, lamp); // a failure leaves lamp's properties as they were
        IQ_VERIFY_OK(saving);
        IQ_VERIFY_OK(loading);
        QCOMPARE(lamp.power, 40.0f);
    }

    void savingAndLoadingUnderAPanel()
    {
        Lamp lamp;
        Inspector panel;
        panel.setObject(&lamp);
        panel.show();
        QVERIFY(panel.editProperty("power"));
        QTest::keyClicks(panel.focusWidget(), "75");
        panel.commitPendingEdit(); // takes in what the user is still typing
        std::string text = toJson(lamp);
        lamp.power = 0;
        if (Result result = fromJson(text, lamp); !result)
            log(result.message());
        panel.refresh();
        IQ_COMPARE_TEXT(m_logged, "");
        QCOMPARE(lamp.power, 75.0f);
    }

    void jsonDocument()
    {
        const std::string text = "{ \"size\": 1.0 /* m */, \"name\": \"a\", }";
        Inspector panel;
        JsonDocument document;
        if (Result result = document.load(text); !result)
            log(result.message()); // names the line and the column
        panel.setTargets({document.target()});
        connect(&panel, &Inspector::propertyChanged, [&](const Change& c) { document.follow(c); });
        IQ_VERIFY_OK(panel.handle("name").setText("b"));
        Result saving;
        std::string saved = document.toText(&saving);
        IQ_COMPARE_TEXT(saved, "{ \"size\": 1.0 /* m */, \"name\": \"b\", }");
        IQ_VERIFY_FAILS(document.load("{\n\"a\": 1 \"b\""), "line 2, column 8");
    }

    void jsonSchema()
    {
        const std::filesystem::path folder = "schemas";
        const std::string schemaText = "{\"properties\": {\"width\": {\"$ref\": \"size.json\"}}}";
        const std::string text = "{\"width\": -5}";
        JsonDocument document;
        IQ_VERIFY_OK(document.load(text));
        Inspector panel;
        const auto read = [&](JsonSchema::File& file) {
            return readText(folder / file.path, file.text);
        };
        JsonSchema schema;
        Result loading = schema.load(schemaText, read);
        for (const Result& problem : schema.validate(text))
            log(problem.message()); // width: -5 is below the minimum of 0

        document.setSchema(schema); // a JsonDocument
        panel.setTargets({document.target()});
        std::vector<Result> problems = document.problems(); // up to date after any edit
        IQ_VERIFY_OK(loading);
        IQ_COMPARE_TEXT(m_logged, "width: -5 is below the minimum of 0");
        QCOMPARE(problems.size(), 1U);
    }

    void tableDocument()
    {
        const std::string text = "---,Damage\nsword,012\nbow,lots\n";
        TableEditor grid;
        TableDocument document;
        Result result =
            document.load(text, {.rowType = &typeOf<Item>(), .format = TableFormat::Csv});
        grid.setTable(document.target());
        grid.setProblems(document.problems());

        std::string saved = document.toText();
        std::string converted = document.toText(TableFormat::Json);
        IQ_VERIFY_OK(result);
        QCOMPARE(grid.model()->index(1, 1).data(TableEditor::ErrorRole).toString(),
                 "\"lots\" is not a number (line 3, column \"Damage\")");
        QCOMPARE(saved, text);
        QVERIFY(QByteArray::fromStdString(converted).contains("\"Name\": \"bow\""));
    }

private:
    void log(const std::string& message) { m_logged += message; }

    std::string m_logged;
};

IQ_TEST_CLASS(FileSnippetTest);
#include "filesnippettest.moc"
