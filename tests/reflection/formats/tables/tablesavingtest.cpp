#include "support/tablechecks.h"

using namespace inspeqt;
using namespace armoury;

/// A save reopens as what was saved, and a conversion keeps its values, or they refuse.
class TableSavingTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void cellsWithAnotherDelimiterGetQuotes()
    {
        const Sheet sheet("Item,Tags (a;b)\nsword,x\nbow,y\n");
        for (const char* row : {"sword", "bow"})
            IQ_VERIFY_OK(sheet.cell(row, "Tags (a;b)").setText("x;y"));
        const SavedTable saved = sheet.document.save(TableFormat::Csv);
        IQ_COMPARE_TEXT(saved.outcome.message(), "");
        IQ_COMPARE_TEXT(saved.text, "Item,\"Tags (a;b)\"\nsword,\"x;y\"\nbow,\"x;y\"\n");
        IQ_COMPARE_TEXT(Sheet(saved.text).listing(), sheet.listing());
    }

    void theLayoutSurvivesTheLossOfARow_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QByteArray>("saved");
        const auto add = [](const char* name, const QByteArray& text, const QByteArray& saved) {
            QTest::newRow(name) << text << saved;
        };
        add("delimiter", "Id,A;B\naxe,x\nbow,x;y\n", "Id,\"A;B\"\nbow,\"x;y\"\n");
        add("names", ",A\naxe,1\n,2\n", "---,A\n,2\n");
        add("marked header", "---,A,,\naxe,x,y,1\nbow,x,y,z\n", "---,A,,\nbow,x,y,z\n");
        add("declared delimiter", "sep=,\nId,A;B\naxe,x\nbow,x;y\n", "sep=,\nId,A;B\nbow,x;y\n");
    }
    void theLayoutSurvivesTheLossOfARow()
    {
        QFETCH(const QByteArray, text);
        QFETCH(const QByteArray, saved);
        const Sheet sheet(text.toStdString());
        IQ_COMPARE_TEXT(sheet.document.toText(), text.toStdString());
        IQ_VERIFY_OK(sheet.edit[""].remove(0));
        IQ_COMPARE_TEXT(sheet.document.toText(), saved.toStdString());
    }

    void aHeaderThatWouldBeMissedFailsTheSave()
    {
        const Sheet sheet("Id,A,,\naxe,x,y,1\nbow,x,y,z\n");
        IQ_VERIFY_OK(sheet.edit[""].remove(0));
        const SavedTable saved = sheet.document.save(TableFormat::Csv, ValueChanges::Accept);
        IQ_VERIFY_FAILS(saved.outcome, "line 2 as its header; on line 1, write --- above");
        IQ_COMPARE_TEXT(saved.text, "");
    }

    void aRowWithNoNameIsNotLostWithItsLastCell()
    {
        const Sheet sheet("---,A\na,x\n,y\n");
        IQ_VERIFY_OK(sheet.cell("Row_2", "A").setText(""));
        IQ_COMPARE_TEXT(sheet.document.toText(), "---,A\na,x\nRow_2,\n");
    }

    void aRepeatThatIsMovedUpDoesNotTakeTheName()
    {
        const Sheet sheet("---,A\na,x\na,y\n");
        IQ_VERIFY_OK(sheet.edit[""].move(1, 0));
        IQ_COMPARE_TEXT(sheet.document.toText(), "---,A\na_2,y\na,x\n");
    }

    void aNumberThatAnotherExplainedIsSpelledOut()
    {
        for (const Type* type : {&typeOf<Item>(), static_cast<const Type*>(nullptr)}) {
            const Sheet sheet("Name;Max Weight\naxe;1.200\nbow;0,5\n", type);
            IQ_VERIFY_OK(sheet.edit[""].removeKey("bow"));
            IQ_COMPARE_TEXT(sheet.document.toText(), "Name;Max Weight\naxe;1200\n");
        }
        IQ_COMPARE_TEXT(Sheet("Name;Q\na;1,234\n").document.toText(TableFormat::Tsv),
                        "Name\tQ\na\t1,2340\n");
    }

    void aBadCellSurvivesConversion()
    {
        const Sheet sheet("---,Drops\na,(X=1)\n", &typeOf<Item>());
        IQ_COMPARE_TEXT(sheet.document.toText(TableFormat::Tsv), "---\tDrops\na\t(X=1)\n");
    }

    void aValueThatItsSetterWouldChangeIsRefused()
    {
        const Sheet sheet("---,Grams\na,1\nb,2\n", &typeOf<Scale>());
        IQ_VERIFY_OK(sheet.edit[""].renameKey("b", "c"));
        IQ_COMPARE_TEXT(sheet.document.toText(), "---,Grams\na,1\nc,2\n");
        IQ_VERIFY_OK(sheet.cell("a", "grams").setValue(5));
        const SavedTable saved = sheet.document.save(TableFormat::Csv);
        QVERIFY(!saved.outcome && saved.changesValues);
        IQ_COMPARE_TEXT(joined(saved.outcome.warnings()),
                        "[\"a\"].grams: \"15\" would come back as \"25\"");
    }

    void textThatTheFileCannotHoldIsRefused()
    {
        const Sheet sheet("---,A\nr,x\n");
        IQ_VERIFY_OK(sheet.cell("r", "A").setValue(std::string("caf\xE9")));
        IQ_VERIFY_FAILS(sheet.document.save(TableFormat::Json).outcome,
                        "[\"r\"].A: JSON cannot hold");
    }

    void jsonThatCsvCannotTellApartIsListed_data()
    {
        QTest::addColumn<QByteArray>("members");
        QTest::addColumn<QByteArray>("warning");
        const auto add = [](const QByteArray& members, const QByteArray& warning) {
            QTest::newRow(members.constData()) << members << warning;
        };
        add("'v':'12'", ".v: '12' would come back as 12");
        add("'v':'true'", ".v: 'true' would come back as true");
        add("'v':'(1,2)'", ".v: '(1,2)' would come back as an array");
        add("'v':null", ".v: null would come back as ''");
        add("'v':{}", ".v: {} would come back as []");
        add("'v':{'x':null}", ".v.x: null would come back as []");
        add("'v':1},{'Name':'b'", "['b'].v: what is absent would come back as null");
        add("' v':1", "the key ' v' would come back as 'v'");
        add("'v':1},{'Name':7,'v':1", "['7']: the name would come back as a string");
    }
    void jsonThatCsvCannotTellApartIsListed()
    {
        QFETCH(const QByteArray, members);
        QFETCH(const QByteArray, warning);
        const Sheet sheet = jsonSheet("[{'Name':'a'," + members.toStdString() + "}]");
        Result refusal;
        IQ_COMPARE_TEXT(sheet.document.toText(TableFormat::Csv, &refusal), "");
        IQ_VERIFY_FAILS(refusal, "would not give back 1 value");
        IQ_VERIFY_HOLDS(joined(refusal.warnings()), json(warning.toStdString()));

        const SavedTable forced = sheet.document.save(TableFormat::Tsv, ValueChanges::Accept);
        QVERIFY(forced.outcome && forced.changesValues && forced.text.starts_with("---\t"));
        QCOMPARE(forced.outcome.warnings(), refusal.warnings());
    }

    void jsonThatCsvCanHoldComesBack()
    {
        const std::string text =
            json("[{'Name':'a','n':1.50,'t':'12 "
                 "HP','l':[],'s':{'x[0]':1,'l':[],'t':'7'},'m':'n/a','e':[],'o':null},"
                 "{'Name':'b','n':null,'t':'','l':[1,null],'s':null,'m':-2,'e':[],'o':[1]}]");
        const Sheet converted(jsonSheet(text).document.toText(TableFormat::Csv));
        IQ_COMPARE_TEXT(compact(converted.document.toText(TableFormat::Json)), compact(text));
    }

    void aColumnThatIsHeadedAsTheNamesAreIsListed()
    {
        const SavedTable saved = Sheet("---,A,---\nr,1,2\n").document.save(TableFormat::Json);
        QVERIFY(!saved.outcome);
        IQ_COMPARE_TEXT(joined(saved.outcome.warnings()),
                        "the header --- would come back as ---_3");
    }

    void aRepeatedHeaderTakesNoOthersKey()
    {
        IQ_COMPARE_TEXT(compact(Sheet("---,A,A,A_3\nr,1,2,3\n").document.toText(TableFormat::Json)),
                        json("[{'Name':'r','A':1,'A_3_':2,'A_3':3}]"));
    }

    void anUnknownColumnIsCheckedToo()
    {
        const Sheet sheet = jsonSheet("[{'Name':'a','Title':'12','Code':'12'}]", &typeOf<Item>());
        IQ_COMPARE_TEXT(joined(sheet.document.save(TableFormat::Csv).outcome.warnings()),
                        json("['a'].Code: '12' would come back as 12"));
    }

    void aSpreadsheetKeepsItsFirstHeaderAndItsCells()
    {
        for (const std::string first : {"Item", "Name", "---", ""}) {
            const Sheet sheet(first + ";Price;On\naxe;1,50;TRUE\n");
            IQ_COMPARE_TEXT(sheet.document.toText(TableFormat::Tsv),
                            first + "\tPrice\tOn\naxe\t1,50\tTRUE\n");
        }
    }

    void onlyWhatCouldRunIsGuarded_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<bool>("isGuarded");
        for (const char* text :
             {"-5", "+5", "-1.5e3", "+10 HP", "-5% speed", "+49 30 1234", "-1.5 \xC3\x84rger"})
            QTest::newRow(text) << QByteArray(text) << false;
        for (const char* text : {"=1", "@a", "-", "-5%", "+HP", "-1+1", "+1 -2", "+1  a", "+1 a(1)",
                                 "-2 cmd|x", "+1 Sheet!A1", "+1 a=b", "'-5", "\t1", "- 5"})
            QTest::newRow(text) << QByteArray(text) << true;
    }
    void onlyWhatCouldRunIsGuarded()
    {
        QFETCH(const QByteArray, text);
        QFETCH(const bool, isGuarded);
        const std::string plain = text.toStdString();
        for (const Type* type : {&typeOf<Item>(), static_cast<const Type*>(nullptr)}) {
            const Sheet sheet("---,title\na,x\nb,=old\n", type);
            IQ_VERIFY_OK(sheet.cell("a", "title").setText(plain));
            const SavedTable saved = sheet.document.save(TableFormat::Csv);
            IQ_COMPARE_TEXT(saved.text,
                            "---,title\na," + std::string(isGuarded ? "'" : "") + plain
                                + "\nb,=old\n");
            QCOMPARE(saved.notes.size(), isGuarded ? 1U : 0U);
            QVERIFY(!isGuarded || saved.notes[0].starts_with("[\"a\"].title: "));
            IQ_COMPARE_TEXT(Sheet(saved.text, type).cell("a", "title").text(), plain);
        }
    }

    void theApostrophesOfEarlierSavesAreStillTakenOff()
    {
        const std::string text = "---,A,B,C\n'-1,'-5,'+10 HP,''-5\n";
        const Sheet sheet(text);
        IQ_COMPARE_TEXT(sheet.edit["[\"-1\"]"].text(), "(A=\"-5\",B=\"+10 HP\",C=\"'-5\")");
        IQ_COMPARE_TEXT(sheet.document.toText(), text);
    }

    void rowsThatAQuoteSwallowsAreAProblem()
    {
        const std::string cause = "lines 2 to 4 look like rows, but are read as one";
        for (const char delimiter : {'\t', ',', ';'}) {
            std::string text = "Id|Text|N\na|\"Big|1\nb|x|2\nc|12\"|3\nd|y|4\n";
            std::ranges::replace(text, '|', delimiter);
            const Sheet sheet(text);
            IQ_VERIFY_HOLDS(sheet.problems(), cause);
            IQ_COMPARE_TEXT(sheet.document.toText(), text);
        }
        IQ_VERIFY_HOLDS(Sheet("Id\tA\tB\na\t\"Big\tx\nb\tx\ty\nc\tx\t12\"\n").problems(), cause);
        IQ_VERIFY_HOLDS(Sheet("Id\tA\na\t\"Big\nb\t12\"\n").problems(), "lines 2 to 3");
        IQ_COMPARE_TEXT(Sheet("Id,A\na,\"One\ntwo, three\nfour, five\"\n").problems(), "");
        IQ_COMPARE_TEXT(Sheet("Id\tA\tB\na\t\"if x:\n\ty\"\t1\n").problems(), "");
    }

    void aGuardedCellsWarningHasItsPath()
    {
        const Sheet sheet("---,Title\naxe,x\n", &typeOf<Item>());
        IQ_VERIFY_OK(sheet.cell("axe", "title").setText("=1+1"));
        Result outcome;
        sheet.document.toText(&outcome);
        QCOMPARE(outcome.warningDetails().size(), 1U);
        IQ_COMPARE_TEXT(outcome.warningDetails()[0].path, json("['axe'].title"));
        QCOMPARE(outcome.warnings(), sheet.document.save(TableFormat::Csv).notes);
    }

    void aSchemasProblemIsAtItsCell()
    {
        JsonSchema schema;
        IQ_VERIFY_OK(schema.load(json("{'items':{'properties':{'Name':{'minLength':2},"
                                      "'Max Weight':{'maximum':5},"
                                      "'Reach':{'properties':{'low':{'maximum':5}}}}}}")));
        for (const Type* type : {&typeOf<Item>(), static_cast<const Type*>(nullptr)}) {
            Sheet sheet("---,Max Weight,Reach\na,1,(low=1)\nbow,9,(low=9)\n", type);
            sheet.document.setSchema(schema);
            IQ_VERIFY_OK(sheet.edit[""].move(1, 0));
            std::vector<std::string> found;
            for (const Result& problem : sheet.document.violations())
                found.push_back(problem.path() + '='
                                + sheet.edit[problem.path()].text().substr(0, 1));
            IQ_COMPARE_TEXT(joined(found),
                            json(type ? "['bow'].maxWeight=9 ['bow'].reach.low=9 ['a']=("
                                      : "['bow']['Max Weight']=9 ['bow'].Reach.low=9 ['a']=("));
        }
    }
};

IQ_TEST_CLASS(TableSavingTest);
#include "tablesavingtest.moc"
