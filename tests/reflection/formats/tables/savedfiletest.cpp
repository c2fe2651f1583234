#include "support/tablechecks.h"

using namespace inspeqt;
using namespace armoury;

namespace {

/// The rows' names and values, whatever their spelling.
std::string valuesOf(const Sheet& sheet)
{
    std::vector<std::string> values;
    for (const std::string& row : sheet.document.table().getRowNames()) {
        values.push_back(row);
        for (const Property& column : sheet.document.table().rowType()->properties()) {
            const PropertyHandle cell = sheet.cell(row, column.name());
            const std::optional<double> number = cell.value<double>();
            const std::optional<bool> truth = cell.value<bool>();
            values.push_back(column.name() + '='
                             + (number      ? Value::of(*number).text()
                                    : truth ? Value::of(*truth).text()
                                            : cell.text()));
        }
    }
    return joined(values, "\n");
}

} // namespace

/// Files as people and spreadsheets save them.
class SavedFileTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void givesTheRowsOfACleanFile_data()
    {
        QTest::addColumn<QByteArray>("text");
        const QByteArray header = "Id,Title,Max Weight,Stacks\n";
        const QByteArray rows = "axe,\"Big, sharp\",1.5,true\nbow,Bow,1200,false\n";
        const auto add = [](const char* name, const QByteArray& text) {
            QTest::newRow(name) << text;
        };
        add("semicolons",
            "Id;Title;Max Weight;Stacks\naxe;Big, sharp;1,5;WAHR\nbow;Bow;1.200;FALSCH\n");
        add("tabs",
            "Id\tTitle\tMax Weight\tStacks\naxe\tBig, sharp\t1,5\tTRUE\nbow\tBow\t1200\tFALSE\n");
        add("quoted decimal commas",
            header + "axe,\"Big, sharp\",\"1,5\",true\nbow,Bow,1200,false\n");
        add("digit groups", header + "axe,\"Big, sharp\",1.5,true\nbow,Bow,\"1,200\",false\n");
        add("no-break spaces in numbers",
            "Id;Title;Max Weight;Stacks\naxe;Big, sharp;1,5;VRAI\nbow;Bow;1\xE2\x80\xAF"
            "200,00;FAUX\n");
        add("apostrophes in numbers",
            header + "axe,\"Big, sharp\",1.5,true\nbow,Bow,1'200,false\n");
        add("BOM and CRLF", "\xEF\xBB\xBF" + QByteArray(header + rows).replace("\n", "\r\n"));
        add("CR", QByteArray(header + rows).replace("\n", "\r"));
        add("no last line end", (header + rows).chopped(1));
        add("empty rows",
            "\n" + header + ",,,\n" + QByteArray(rows).replace("\n", "\n  \n") + ",,,\n\n");
        add("a title", "Weapons\n" + header + rows);
        add("a padded title", "\"Weapons, v2\",,,\n,,,\n" + header + rows);
        add("a title with commas above semicolons",
            "Weapons, v2\nId;Title;Max Weight;Stacks\naxe;Big, "
            "sharp;1,5;true\nbow;Bow;1200,0;false\n");
        add("export details", "Exported,2026-01-05\nBy,Sheets\n\n" + header + rows);
        add("group names", ",Text,Numbers,\n" + QByteArray(header).replace("Id", "Name") + rows);
        add("sep line",
            "sep=|\nId|Title|Max Weight|Stacks\naxe|Big, sharp|1.5|true\nbow|Bow|1200|false\n");
        add("spaces",
            "Id , Title , Max Weight, Stacks\naxe, \"Big, sharp\", 1.5, true\n bow , Bow , 1200, "
            "false\n");
        add("an empty last column", QByteArray(header + rows).replace("\n", ",\n"));
        add("an empty first column",
            ("," + QByteArray(header + rows).replace("\n", "\n,")).chopped(1));
        add("all quoted",
            "\"Id\",\"Title\",\"Max Weight\",\"Stacks\"\n\"axe\",\"Big, sharp\",\"1.5\",\"True\"\n"
            "\"bow\",\"Bow\",\"1.2e3\",\"False\"\n");
    }
    void givesTheRowsOfACleanFile()
    {
        QFETCH(const QByteArray, text);
        const std::string clean =
            "---,Title,Max Weight,Stacks\naxe,\"Big, sharp\",1.5,true\nbow,Bow,1200,false\n";
        for (const Type* type : {&typeOf<Item>(), static_cast<const Type*>(nullptr)}) {
            const Sheet sheet(text.toStdString(), type);
            IQ_COMPARE_TEXT(sheet.loaded.message(), "");
            IQ_COMPARE_TEXT(valuesOf(sheet), valuesOf(Sheet(clean, type)));
            IQ_COMPARE_TEXT(sheet.document.toText(), text.toStdString());
        }
    }

    void theFirstRowIsNotTakenForTheHeader()
    {
        IQ_COMPARE_TEXT(Sheet("Key,Text\nName,Your name\nQuit,Leave\n").names(), "Name Quit");
        IQ_COMPARE_TEXT(Sheet("Key,Text\na,Hello, world\nb,Bye\n").names(), "a b");
        IQ_COMPARE_TEXT(Sheet("Key,2024,2025\na,x,y\n").names(), "a");
        IQ_COMPARE_TEXT(Sheet("Key,Text\n---,line\nb,Bye\n").names(), "--- b");
        IQ_COMPARE_TEXT(Sheet("Name,,\na,1,2\n").names(), "a");
        IQ_COMPARE_TEXT(Sheet("Key\na\nb\n").names(), "a b");
    }

    void aGuessAtTheHeaderIsReported()
    {
        const Sheet sheet(",Stats,,\nId,a,b,c\nx,1,2,3\n");
        IQ_COMPARE_TEXT(sheet.names(), "x");
        IQ_VERIFY_HOLDS(sheet.problems(), "line 2 is taken for the header");
    }

    void aNameInATableOfOneColumnDoesNotBecomeTwoCells()
    {
        const Sheet sheet("Id\naxe\nbow\n");
        QVERIFY(sheet.edit[""].entry("bow").key().setText("long;bow"));
        IQ_COMPARE_TEXT(Sheet(sheet.document.toText()).names(), "axe long;bow");
    }

    void rowsOfUnitsAndTotalsAreReportedAndKept()
    {
        const Sheet units("Id,a,b\nunit,kg,m\nx,1,2\n");
        IQ_COMPARE_TEXT(units.names(), "unit x");
        IQ_VERIFY_HOLDS(units.problems(), "line 2 has text in each column of numbers");
        IQ_VERIFY_HOLDS(Sheet("Id;a\nx;1,5\ny;2\nTotal;3,5\n").problems(),
                        "line 4 adds up the rows");
        IQ_COMPARE_TEXT(Sheet("Id,a\nx,1\ny,2\ntotal,7\n").problems(), "");
    }

    void theNamesNeedNotComeFirst()
    {
        IQ_COMPARE_TEXT(Sheet("n,---\n1,a\n").names(), "a");
        IQ_COMPARE_TEXT(Sheet("Damage,Title,Name\n1,Axe,a\n", &typeOf<Item>()).names(), "a");
    }

    void aPropertyThatIsTakenForTheNamesIsReported()
    {
        IQ_VERIFY_HOLDS(Sheet("Low,High\n1,2\n", &typeOf<Range>()).problems(),
                        "holds the rows' names, so low is not read from it");
        IQ_COMPARE_TEXT(Sheet("Low,low,High\na,1,2\n", &typeOf<Range>()).problems(), "");
    }

    void aSpreadsheetsErrorValueIsReportedUntilItIsEdited()
    {
        const Sheet sheet("---,Cost,Tint\na,1,#FF0000\nb,#DIV/0!,#1\n");
        QCOMPARE(sheet.document.problems().size(), 1U);
        IQ_VERIFY_HOLDS(sheet.problems(), "error value, and is read as text (line 3, column");
        IQ_VERIFY_OK(sheet.cell("b", "Cost").setText("2"));
        IQ_COMPARE_TEXT(sheet.problems(), "");
    }

    void aMinusSignIsAMinus()
    {
        QCOMPARE(Sheet("---;a\nx;\u22123,5\n").cell("x", "a").value<double>(), -3.5);
        IQ_COMPARE_TEXT(Sheet("---;a\nx;5'11\n").cell("x", "a").text(), "5'11");
    }

    void quotesWithinTextStayText()
    {
        const Sheet sheet("---,Text\na,5\" nail\nb,\"Run\" she said\nc,\"two\r\nlines\"\n");
        IQ_COMPARE_TEXT(sheet.cell("a", "Text").text(), "5\" nail");
        IQ_COMPARE_TEXT(sheet.cell("b", "Text").text(), "\"Run\" she said");
        IQ_COMPARE_TEXT(sheet.cell("c", "Text").text(), "two\r\nlines");
    }

    void anAmbiguousNumberIsNamed()
    {
        const std::string text = "---\tMax Weight\naxe\t1,234\n";
        IQ_VERIFY_HOLDS(Sheet(text, &typeOf<Item>()).problems(),
                        "[\"axe\"].maxWeight: \"1,234\" is ambiguous");
        const Sheet inferred(text);
        IQ_VERIFY_HOLDS(inferred.problems(), "on line 2 \"1,234\" is ambiguous");
        IQ_COMPARE_TEXT(inferred.cell("axe", "Max Weight").text(), "1,234");
        IQ_VERIFY_HOLDS(Sheet("---;a;b\nx;1,5;1.234\n").problems(), "\"1.234\" is ambiguous");
        IQ_VERIFY_HOLDS(Sheet("---;a\nx;5\ny;1.200\n").problems(),
                        "line 3, \"1.200\" is ambiguous");
        IQ_COMPARE_TEXT(Sheet("---;a;b\nx;1.200;0.5\n").problems(), "");
    }

    void theFileTellsWhatAMarkMeans()
    {
        QCOMPARE(Sheet("---;a\nx;1,234\n").cell("x", "a").value<double>(), 1.234);
        QCOMPARE(Sheet("---;a\nx;1.234\n").cell("x", "a").value<double>(), 1.234);
        QCOMPARE(Sheet("---\ta\tb\nx\t1,234\t0,5\n").cell("x", "a").value<double>(), 1.234);
        IQ_COMPARE_TEXT(Sheet("---,a,b\nx,\"1,2\",0.5\n").cell("x", "a").text(), "1,2");
    }

    void editedNumbersGetTheFilesMark()
    {
        Sheet sheet("Name;Max Weight;Reach\naxe;1,5;(low=0.5,high=2)\nbow;2,50;\n",
                    &typeOf<Item>());
        IQ_VERIFY_OK(sheet.cell("axe", "maxWeight").setValue(1.234));
        IQ_VERIFY_OK(sheet.edit["axe.reach.high"].setValue(2.5));
        IQ_COMPARE_TEXT(sheet.document.toText(),
                        "Name;Max Weight;Reach\naxe;1,2340;(low=0.5,high=2.5)\nbow;2,50;\n");
        IQ_VERIFY_HOLDS(sheet.document.toText(TableFormat::Json), "\"Max Weight\": 2.50");
    }

    void anEditedNumberIsNeverAmbiguous()
    {
        const Sheet sheet("Name;n\naxe;1\n");
        IQ_VERIFY_OK(sheet.cell("axe", "n").setValue(1.234));
        IQ_COMPARE_TEXT(sheet.document.toText(), "Name;n\naxe;1.2340\n");
    }

    void realTablesSurviveSavingAndConversion_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<int>("rows");
        const std::pair<const char*, int> files[] = {{"BaseSettingsDataTable.json", 6},
                                                     {"DT_Classes.csv", 3},
                                                     {"DT_Dialogue.csv", 17},
                                                     {"DT_Objects.csv", 42},
                                                     {"DT_Spells.csv", 4},
                                                     {"DT_UseCombinations.csv", 3},
                                                     {"DataTable_Character.csv", 2},
                                                     {"EG_Items.csv", 3}};
        for (const auto& [name, rows] : files)
            QTest::newRow(name) << QString::fromUtf8(name) << rows;
    }
    void realTablesSurviveSavingAndConversion()
    {
        QFETCH(const QString, name);
        QFETCH(const int, rows);
        QFile file(QString::fromUtf8(IQ_CORPUS "/tables/") + name);
        if (!file.open(QIODevice::ReadOnly))
            QSKIP("there is no corpus");
        const std::string text = file.readAll().toStdString();
        const bool isJson = name.endsWith(u".json");
        const TableFormat own = isJson ? TableFormat::Json : TableFormat::Csv;
        const TableFormat other = isJson ? TableFormat::Csv : TableFormat::Json;
        const Sheet sheet(text, nullptr, own);
        IQ_COMPARE_TEXT(sheet.loaded.message(), "");
        QCOMPARE(sheet.document.table().rowCount(), static_cast<std::size_t>(rows));
        IQ_COMPARE_TEXT(sheet.document.toText(), text);

        const Sheet converted(sheet.document.toText(other), nullptr, other);
        IQ_COMPARE_TEXT(valuesOf(converted), valuesOf(sheet));
        IQ_COMPARE_TEXT(valuesOf(Sheet(converted.document.toText(own), nullptr, own)),
                        valuesOf(sheet));
    }
};

IQ_TEST_CLASS(SavedFileTest);
#include "savedfiletest.moc"
