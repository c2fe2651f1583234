#include "support/tablechecks.h"

using namespace inspeqt;
using namespace armoury;

class JsonTableTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void membersMatchLooselyAndStructsMayBeText()
    {
        const Sheet sheet =
            jsonSheet("[{'Name':'a','Max Weight':2,'Reach':{'Low':3},'Rarity':'E::Rare'},"
                      "{'Name':7,'maxweight':'4','Reach':'(Low=5)','Luck':1}]",
                      &typeOf<Item>());
        IQ_COMPARE_TEXT(sheet.names(), "a 7");
        IQ_COMPARE_TEXT(sheet.cell("a", "rarity").text(), "Rare");
        IQ_COMPARE_TEXT(sheet.cell("7", "maxWeight").text(), "4");
        IQ_COMPARE_TEXT(sheet.cell("7", "reach").text(), "(low=5,high=1)");
        IQ_VERIFY_HOLDS(sheet.problems(), "the column \"Luck\" is unknown");
        QCOMPARE(sheet.document.problems().size(), 1U);
    }

    void anOptionalInAnOptionalComesBackAsItWas()
    {
        for (const char* value : {"None", "Some(None)", "\"None\"", "\"Some(None)\"", "\"\"",
                                  "\"\\\"a\\\"\"", "\"a\""}) {
            const Sheet sheet = jsonSheet("[{'Name':'a','note':'b'}]", &typeOf<Override>());
            IQ_VERIFY_OK(sheet.cell("a", "note").setText(value));
            const Sheet again(sheet.document.toText(), &typeOf<Override>(), TableFormat::Json);
            IQ_COMPARE_TEXT(again.cell("a", "note").text(), sheet.cell("a", "note").text());
        }
    }

    void anEditChangesOnlyItsValue()
    {
        const auto text = [](const std::string& name, const std::string& y) {
            return json("[\n\t// weapons\n\t{\n\t\t'Name': '" + name
                        + "',\n\t\t'At':\n\t\t{\n\t\t\t'X': 1.50, // left\n"
                          "\t\t\t'Y': "
                        + y + "\n\t\t},\n\t\t'Text': '\\u00e9'\n\t}\n]");
        };
        const Sheet sheet = jsonSheet(text("a", "2"));
        IQ_VERIFY_OK(sheet.edit["a.At.Y"].setValue(3));
        IQ_VERIFY_OK(sheet.edit[""].renameKey("a", "b"));
        IQ_COMPARE_TEXT(sheet.document.toText(), text("b", "3"));
        IQ_VERIFY_OK(sheet.edit.undoAll());
        IQ_COMPARE_TEXT(sheet.document.toText(), text("a", "2"));
    }

    void rowsAreAddedMovedAndRemoved()
    {
        const Sheet sheet = jsonSheet(
            "[{'Name':'a','Damage':1,'Luck':7},{'Name':'b'},{'Name':'c'}]", &typeOf<Item>());
        IQ_VERIFY_OK(sheet.edit[""].removeKey("c"));
        IQ_VERIFY_OK(sheet.edit[""].move(0, 1));
        IQ_VERIFY_OK(sheet.edit[""].insertKey("d"));
        IQ_VERIFY_OK(sheet.cell("b", "title").setText("=B"));
        IQ_COMPARE_TEXT(compact(sheet.document.toText()),
                        json("[{'Name':'b','title':'=B'},{'Name':'a','Damage':1,'Luck':7},"
                             "{'Name':'d','Damage':1,'title':''}]"));
    }

    void csvBecomesJsonWithItsSpellings()
    {
        const Sheet sheet("---,Id,Price,On,Left,Kind,At,Tags,Note\n"
                          "1,007,1.50,TRUE,,EKind::Big,\"(X=1.0,Tag=None)\",\"(a,b)\",'=1\n"
                          "2,8,2,FALSE,3,EKind::Small,,,\n");
        const std::string text = sheet.document.toText(TableFormat::Json);
        QVERIFY2(text.starts_with(json("[\n\t{\n\t\t'Name': '1',\n")), text.c_str());
        IQ_COMPARE_TEXT(
            compact(text),
            json("[{'Name':'1','Id':'007','Price':1.50,'On':true,'Left':null,'Kind':'EKind::Big',"
                 "'At':{'X':1.0,'Tag':'None'},'Tags':['a','b'],'Note':'=1'},"
                 "{'Name':'2','Id':'8','Price':2,'On':false,'Left':3,'Kind':'EKind::Small',"
                 "'At':null,'Tags':[],'Note':''}]"));
    }

    void jsonBecomesCsvThatASpreadsheetDoesNotRun()
    {
        const Sheet sheet = jsonSheet(
            "[{'Name':'-a','@n':-1.50,'Text':'=1+1','In':{'T':'INVTEXT(\\'x\\')','L':[],'S':{}}},"
            "{'Name':'b','Text':-2}]");
        IQ_COMPARE_TEXT(
            sheet.document.save(TableFormat::Csv, ValueChanges::Accept).text,
            "---,'@n,Text,In\n'-a,-1.50,'=1+1,\"(T=INVTEXT(\"\"x\"\"),L=,S=())\"\nb,,-2,\n");
    }

    void enumsWithinBracketsGetNoQuotes()
    {
        const Sheet sheet = jsonSheet("[{'Name':'a','Takes':['E::Rare']}]", &typeOf<Rack>());
        IQ_COMPARE_TEXT(sheet.document.toText(TableFormat::Csv), "---,Takes\na,(E::Rare)\n");
    }

    void aColumnCalledNameSurvivesConversion()
    {
        const std::string text = "---,Name\na,Axe\n";
        const Sheet converted(Sheet(text).document.toText(TableFormat::Json), nullptr,
                              TableFormat::Json);
        IQ_COMPARE_TEXT(converted.document.toText(TableFormat::Csv), text);
    }

    void badValuesAndNamesAreReportedWithTheirLines()
    {
        const std::string text = "[{'Name':'a','Damage':[1]},\n{'Name':'a'},\n{'Damage':2}]";
        const Sheet sheet = jsonSheet(text, &typeOf<Item>());
        IQ_VERIFY_HOLDS(sheet.problems(),
                        "[\"a\"].damage: expected one int, found \"(1)\" (line 1");
        IQ_VERIFY_HOLDS(sheet.problems(), "\"a\" is repeated from line 1 (line 2");
        IQ_VERIFY_HOLDS(sheet.problems(), "no name (line 3");
        IQ_COMPARE_TEXT(sheet.document.toText(), json(text));
    }

    void otherJsonIsNoTable()
    {
        IQ_VERIFY_FAILS(jsonSheet("{'a':1}").loaded, "a table is an array of objects");
        IQ_VERIFY_FAILS(jsonSheet("[{},\n5]").loaded, "line 2: row 2");
        IQ_VERIFY_FAILS(jsonSheet("[{'Name':").loaded, "line 1");
    }
};

IQ_TEST_CLASS(JsonTableTest);
#include "jsontabletest.moc"
