#include "support/tablechecks.h"

#include <inspeqt/typebuilder.h>

using namespace inspeqt;
using namespace armoury;

class CsvTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void columnsMatchWhateverTheirCaseAndSpaces()
    {
        Sheet sheet("---,TITLE,Max Weight,bStacks,rarity,Reach,Drops\n"
                    "axe,Axe,2.50,TRUE,ERarity::Epic,\"(LOW=0.5,High=2)\","
                    "\"((Item Id=coin,Quantity=3),(ItemId=\"\"gem\"\"))\"\n",
                    &typeOf<Item>());
        IQ_COMPARE_TEXT(sheet.loaded.message(), "");
        IQ_COMPARE_TEXT(sheet.edit["[\"axe\"]"].text(),
                        "(title=\"Axe\",damage=1,maxWeight=2.5,stacks=true,rarity=Epic,"
                        "reach=(low=0.5,high=2),drops=((itemId=\"coin\",quantity=3),"
                        "(itemId=\"gem\",quantity=1)))");
    }

    void unknownColumnsAreReportedAndStayWithTheirRows()
    {
        Sheet sheet("Name,Notes,Damage\naxe,\"heavy, slow\",5\nbow,light,3\nclub,crude,1\n",
                    &typeOf<Item>());
        IQ_VERIFY_HOLDS(sheet.problems(), "the column \"Notes\" is unknown");
        IQ_VERIFY_OK(sheet.edit[""].renameKey("axe", "hatchet"));
        IQ_VERIFY_OK(sheet.edit[""].move(0, 1));
        IQ_VERIFY_OK(sheet.edit[""].removeKey("club"));
        IQ_VERIFY_OK(sheet.cell("hatchet", "damage").setValue(6));
        IQ_COMPARE_TEXT(sheet.document.toText(),
                        "Name,Notes,Damage\nbow,light,3\nhatchet,\"heavy, slow\",6\n");
        IQ_VERIFY_OK(sheet.edit.undoAll());
        IQ_COMPARE_TEXT(sheet.document.toText(),
                        "Name,Notes,Damage\naxe,\"heavy, slow\",5\nbow,light,3\nclub,crude,1\n");
    }

    void columnsAreInferred()
    {
        Sheet sheet("---,id,n,x,on,gap,at,tags,aside,big\n"
                    "a,007,1,1.50,TRUE,,\"(X=1,Y=2.5)\",\"(a,b)\",(laughs),99999999999999999999\n"
                    "b,12,-2,3,false,4,(X=2),,(sighs),1\n");
        IQ_VERIFY_OK(sheet.loaded);
        const auto kind = [&](const char* column) {
            return sheet.cell("a", column).type()->kind();
        };
        QCOMPARE(kind("id"), TypeKind::String);
        IQ_COMPARE_TEXT(sheet.cell("a", "n").contentType()->name(), "number");
        QCOMPARE(sheet.cell("a", "x").value<double>(), 1.5);
        QCOMPARE(sheet.cell("a", "on").contentType()->kind(), TypeKind::Bool);
        QCOMPARE(kind("gap"), TypeKind::Optional);
        QCOMPARE(kind("tags"), TypeKind::Array);
        QCOMPARE(kind("aside"), TypeKind::String);
        QCOMPARE(kind("big"), TypeKind::String);
        IQ_COMPARE_TEXT(sheet.cell("a", "id").text(), "007");
        IQ_COMPARE_TEXT(sheet.cell("b", "at").text(), "(X=2,Y=None)");
    }

    void aColumnOfWholeNumbersTakesAnyNumberExactly()
    {
        Sheet sheet("---;n;at;x\na;1;(X=1);0,5\nb;9007199254740993;(X=2);1\nc;3;(X=3);1\n");
        IQ_VERIFY_OK(sheet.cell("a", "n").setText("2.5"));
        IQ_VERIFY_OK(sheet.edit["a.at.X"].setValue(0.25));
        IQ_VERIFY_OK(sheet.cell("b", "n").setText("9007199254740992"));
        IQ_VERIFY_OK(sheet.cell("c", "n").setValue(std::int64_t{76561198000000001}));
        IQ_VERIFY_FAILS(sheet.cell("c", "n").setText("many"), "not a number");
        QCOMPARE(sheet.cell("c", "n").value<std::int64_t>(), 76561198000000001);
        IQ_COMPARE_TEXT(sheet.document.toText(),
                        "---;n;at;x\na;2,5;(X=0.25);0,5\nb;9007199254740992;(X=2);1\n"
                        "c;76561198000000001;(X=3);1\n");
        IQ_VERIFY_OK(sheet.edit.undoAll());
        IQ_COMPARE_TEXT(sheet.cell("b", "n").text(), "9007199254740993");
    }

    void anyCellOfNumbersCanBeEmptied()
    {
        Sheet sheet("---,n,x,gap\na,1,1.50,\nb,2,2.50,3\n");
        IQ_VERIFY_OK(sheet.cell("a", "n").setText("None"));
        IQ_VERIFY_OK(sheet.cell("b", "x").setText("None"));
        IQ_VERIFY_OK(sheet.edit[""].insertKey("c"));
        IQ_COMPARE_TEXT(sheet.document.toText(), "---,n,x,gap\na,,1.50,\nb,2,,3\nc,0,0,\n");
    }

    void anAsideInBracketsStaysText()
    {
        const std::string text = "---,Line,At\na,\"(He laughs, then leaves)\",\"(1, 2)\"\n";
        const Sheet sheet(text);
        IQ_COMPARE_TEXT(sheet.cell("a", "Line").text(), "(He laughs, then leaves)");
        QCOMPARE(sheet.cell("a", "At").size(), 2U);
    }

    void aSemicolonInTextStartsNoFormula()
    {
        Sheet sheet("---,Text\na,x\n");
        IQ_VERIFY_OK(sheet.cell("a", "Text").setText("x;=1+1"));
        IQ_COMPARE_TEXT(sheet.document.toText(), "---,Text\na,\"x;=1+1\"\n");
    }

    void theSameColumnsGiveTheSameType()
    {
        const Sheet first("---,a,b\nx,1,(c=2)\n");
        const Sheet second("Name\ta\tb\ny\t5\t(c=7)\n");
        const Sheet other("---,a,b\nx,1,(c=2.5)\n");
        QCOMPARE(first.document.table().rowType(), second.document.table().rowType());
        QVERIFY(first.document.table().rowType() != other.document.table().rowType());
    }

    void anEditChangesOnlyItsCell()
    {
        Sheet sheet("\xEF\xBB\xBF,Code,Price,Sold,Left\r\n1,007,1.50,TRUE,\r\n\r\n2,\"008\",\"2."
                    "50\",FALSE,3");
        IQ_VERIFY_OK(sheet.cell("1", "Sold").setValue(false));
        IQ_VERIFY_OK(sheet.cell("1", "Left").setText("0"));
        IQ_VERIFY_OK(sheet.cell("2", "Price").setValue(3.25));
        IQ_VERIFY_OK(sheet.cell("2", "Left").setText("None"));
        IQ_COMPARE_TEXT(sheet.document.toText(),
                        "\xEF\xBB\xBF,Code,Price,Sold,Left\r\n1,007,1.50,FALSE,0\r\n\r\n2,\"008\","
                        "\"3.25\",FALSE,");
    }

    void anEditWithinACellKeepsTheRestOfIt()
    {
        Sheet sheet(
            "---,Choices\na,\"((Text=INVTEXT(\"\"Yes, (please)\"\"),Next=None,Odds=0.500000),"
            "(Text=NSLOCTEXT(\"\"n\"\", \"\"k\"\", \"\"No\"\"),Next=\"\"b\"\",Odds=0.250000))\"\n");
        IQ_COMPARE_TEXT(sheet.edit["a.Choices[0].Text"].text(), "INVTEXT(\"Yes, (please)\")");
        IQ_VERIFY_OK(sheet.edit["a.Choices[0].Next"].setText("shop"));
        IQ_VERIFY_OK(sheet.edit["a.Choices[0].Text"].setText("INVTEXT(\"Yes\")"));
        IQ_VERIFY_OK(sheet.edit["a.Choices"].move(1, 0));
        IQ_COMPARE_TEXT(sheet.document.toText(),
                        "---,Choices\na,\"((Text=NSLOCTEXT(\"\"n\"\", \"\"k\"\", "
                        "\"\"No\"\"),Next=\"\"b\"\",Odds=0.250000),"
                        "(Text=INVTEXT(\"\"Yes\"\"),Next=shop,Odds=0.500000))\"\n");
    }

    void unknownAndBadMembersSurviveAnEditBesideThem()
    {
        Sheet sheet("---,Drops\na,\"((ItemId=x,Luck=2,Quantity=many),(ItemId=y,Luck=3))\"\n",
                    &typeOf<Item>());
        IQ_VERIFY_HOLDS(sheet.problems(), "has no property \"Luck\"");
        QCOMPARE(sheet.document.problems().size(), 2U);
        IQ_VERIFY_OK(sheet.edit["a.drops[0].itemId"].setText("z"));
        IQ_COMPARE_TEXT(sheet.document.toText(),
                        "---,Drops\na,\"((ItemId=z,Luck=2,Quantity=many),(ItemId=y,Luck=3))\"\n");
        IQ_VERIFY_HOLDS(sheet.problems(), "[\"a\"].drops[0].quantity: \"many\" is not a number");
        IQ_VERIFY_OK(sheet.edit["a.drops"].remove(0));
        IQ_COMPARE_TEXT(sheet.document.toText(), "---,Drops\na,\"((ItemId=y,Luck=3))\"\n");
        QCOMPARE(sheet.document.problems().size(), 1U);
    }

    void newCellsAreInTheStyleOfTheirColumn()
    {
        Sheet sheet("---,Rarity,Stacks,Damage\r\naxe,\"ERarity::Rare\",\"False\",\"2\"\r\n",
                    &typeOf<Item>());
        IQ_VERIFY_OK(sheet.cell("axe", "rarity").setText("Epic"));
        IQ_VERIFY_OK(sheet.edit[""].insertKey("bow"));
        IQ_COMPARE_TEXT(sheet.document.toText(),
                        "---,Rarity,Stacks,Damage\r\naxe,\"ERarity::Epic\",\"False\",\"2\"\r\n"
                        "bow,\"ERarity::Common\",\"False\",\"1\"\r\n");
    }

    void aPropertyGetsAColumnOnceItIsEdited()
    {
        Sheet sheet("---,Serial\na,1\nb\n", &typeOf<Chest>());
        IQ_COMPARE_TEXT(sheet.document.toText(), "---,Serial\na,1\nb\n");
        IQ_VERIFY_OK(sheet.cell("a", "label").setText("gold"));
        IQ_COMPARE_TEXT(sheet.document.toText(), "---,Serial,label\na,1,gold\nb,0,unnamed\n");
    }

    void aBadCellIsReportedAndKeptUntilItIsEdited()
    {
        const std::string text =
            "---,Title,Damage\naxe,\"A\nB\",5\nbow,Bow,lots\nclub,Club,?\nmace,Mace,900\n";
        Sheet sheet(text, &typeOf<Item>());
        IQ_VERIFY_OK(sheet.loaded);
        IQ_COMPARE_TEXT(sheet.loaded.warnings().at(0),
                        "[\"bow\"].damage: \"lots\" is not a number (line 4, column \"Damage\")");
        IQ_VERIFY_HOLDS(sheet.problems(), "[\"mace\"].damage: 900 is outside its range");
        IQ_COMPARE_TEXT(sheet.cell("bow", "title").text(), "Bow");
        IQ_COMPARE_TEXT(sheet.document.toText(), text);
        IQ_VERIFY_HOLDS(sheet.document.toText(TableFormat::Json), "\"lots\"");

        IQ_VERIFY_OK(sheet.cell("bow", "damage").setValue(4));
        IQ_VERIFY_OK(sheet.cell("mace", "damage").setValue(90));
        sheet.document.acceptValue("[\"club\"].damage");
        IQ_COMPARE_TEXT(sheet.problems(), "");
        IQ_COMPARE_TEXT(sheet.document.toText(),
                        "---,Title,Damage\naxe,\"A\nB\",5\nbow,Bow,4\nclub,Club,1\nmace,Mace,90\n");
    }

    void aSettersRefusalCostsOnlyItsCell()
    {
        const Sheet sheet("---,Width,Height\nfront,-3,5\nback,4,6\n", &typeOf<Door>());
        IQ_VERIFY_HOLDS(sheet.problems(), "[\"front\"].width: ");
        QCOMPARE(sheet.document.table().findRow<Door>("front")->height, 5);
        QCOMPARE(sheet.document.table().findRow<Door>("back")->width(), 4);
        IQ_COMPARE_TEXT(sheet.document.toText(TableFormat::Tsv),
                        "---\tWidth\tHeight\nfront\t-3\t5\nback\t4\t6\n");
    }

    void repeatedAndMissingNamesLoseNoRow()
    {
        const std::string text = "---,n\na,1\na,2\n,3\na_2,4\n";
        Sheet sheet(text);
        IQ_COMPARE_TEXT(sheet.names(), "a a_2_2 Row_3 a_2");
        IQ_COMPARE_TEXT(
            sheet.problems(),
            "[\"a_2_2\"]: the row name \"a\" is repeated from line 2 (line 3, name column)\n"
            "[\"Row_3\"]: the row has no name (line 4, name column)");
        IQ_COMPARE_TEXT(sheet.document.toText(), text);
        IQ_VERIFY_OK(sheet.edit[""].renameKey("a_2_2", "b"));
        IQ_VERIFY_OK(sheet.edit[""].renameKey("Row_3", "c"));
        IQ_COMPARE_TEXT(sheet.problems(), "");
        IQ_COMPARE_TEXT(sheet.document.toText(), "---,n\na,1\nb,2\nc,3\na_2,4\n");
    }

    void surplusCellsAndRepeatedColumnsAreReportedAndKept()
    {
        const std::string text = "Id,Text,Text\na,Hello,x\nb,Hello,y, world\n";
        const Sheet sheet(text);
        IQ_COMPARE_TEXT(sheet.names(), "a b");
        IQ_VERIFY_HOLDS(sheet.problems(), "[\"b\"]: the row has 4 cells, but the header has 3");
        IQ_VERIFY_HOLDS(sheet.problems(), "the column \"Text\" is there twice");
        IQ_COMPARE_TEXT(sheet.document.toText(), text);
        IQ_VERIFY_HOLDS(sheet.document.toText(TableFormat::Json), "\"world\"");
    }

    void anUnclosedQuoteIsAnErrorAtItsLine()
    {
        Sheet sheet("---,a\nx,1\n");
        IQ_VERIFY_FAILS(sheet.document.load("---,a\nx,\"1\n2\"\ny,\"oops\nz,3\n"),
                        "line 4, column 2");
        IQ_VERIFY_FAILS(sheet.document.load("---,a\ny,\"oops\nz,\"fine\"\n"), "line 2, column 2");
        IQ_VERIFY_FAILS(sheet.document.load(" \n\n"), "empty");
        IQ_VERIFY_FAILS(sheet.document.load(std::string("N\0,\0a\0", 6)), "UTF-16");
        IQ_COMPARE_TEXT(sheet.names(), "x");
    }

    void textDoesNotBecomeAFormula()
    {
        Sheet sheet("---,Title,Damage,Max Weight\nold,=1+1,1,1\n", &typeOf<Item>());
        const std::vector<std::string> texts{"=A1", "+1", "-5", "@x", "'=A1", "'Tis", " pad "};
        for (const std::string& text : texts) {
            IQ_VERIFY_OK(sheet.edit[""].insertKey(text));
            IQ_VERIFY_OK(sheet.cell(text, "title").setText(text));
            IQ_VERIFY_OK(sheet.cell(text, "maxWeight").setValue(-2));
        }
        IQ_COMPARE_TEXT(sheet.document.toText(),
                        "---,Title,Damage,Max Weight\nold,=1+1,1,1\n'=A1,'=A1,1,-2\n+1,+1,1,-2\n"
                        "-5,-5,1,-2\n'@x,'@x,1,-2\n''=A1,''=A1,1,-2\n'Tis,'Tis,1,-2\n\" pad "
                        "\",\" pad \",1,-2\n");
        const Sheet again(sheet.document.toText());
        for (const std::string& text : texts)
            IQ_COMPARE_TEXT(again.cell(text, "Title").text(), text);
    }

    void everyKindOfValueReadsBack_data()
    {
        QTest::addColumn<TableFormat>("format");
        QTest::newRow("csv") << TableFormat::Csv;
        QTest::newRow("tsv") << TableFormat::Tsv;
        QTest::newRow("json") << TableFormat::Json;
    }
    void everyKindOfValueReadsBack()
    {
        QFETCH(const TableFormat, format);
        TableDocument document;
        IQ_VERIFY_OK(document.create(typeOf<Chest>(), format));
        const Editor edit(document.target());
        for (const char* row :
             {"()", "(label=\"\",note=\"\",chance=nan,lock=\"a,)\\\"\")",
              "(note=\"None\",chance=1.234)",
              "(note=\"=1\",stock=((\"\",1),(\"a=b\",-2)),levels=(-1,2),size=(3,4))",
              "(label=\"a\\r\\nb\\t\",note=\"\\\"q\\\"\",lock=Range(low=-1),trap=(power=2))",
              "(label=\"(x=1)\",note=\"Some(1)\",lock=int(-4),serial=18446744073709551615)"}) {
            IQ_VERIFY_OK(edit[""].append());
            IQ_VERIFY_OK(edit[""].entry(edit[""].keys().back()).setText(row));
        }
        const Sheet again(document.toText(), &typeOf<Chest>(), format);
        IQ_COMPARE_TEXT(again.loaded.message(), "");
        IQ_COMPARE_TEXT(again.edit[""].text(), edit[""].text());
        for (const TableFormat other : {TableFormat::Csv, TableFormat::Json}) {
            const Sheet converted(again.document.toText(other), &typeOf<Chest>(), other);
            IQ_COMPARE_TEXT(converted.loaded.message(), "");
            IQ_COMPARE_TEXT(converted.edit[""].text(), edit[""].text());
        }
    }

    void loadingTellsItsProgressAndCanBeCancelled()
    {
        std::string text = "---,n\n";
        for (int i = 0; i < 5000; ++i)
            text += std::to_string(i) + ",1\n";
        std::vector<std::size_t> steps;
        TableLoadOptions options;
        options.progress = [&](const LoadProgress& progress) {
            steps.push_back(progress.done);
            return progress.done < progress.total * 3 / 4;
        };
        TableDocument document;
        const Result cancelled = document.load(text, options);
        IQ_VERIFY_FAILS(cancelled, "cancelled");
        QCOMPARE(cancelled.kind(), Result::Kind::Cancelled);
        QVERIFY(steps.size() > 2 && std::is_sorted(steps.begin(), steps.end()));
        QVERIFY(!document.target().isAlive());
    }

    void problemsHaveTheirPathsAndKinds()
    {
        const Sheet sheet("---,Damage,Reach\naxe,500,(low=x)\nbow,y,\n", &typeOf<Item>());
        const std::vector<Result::Warning>& found = sheet.loaded.warningDetails();
        QCOMPARE(found.size(), 3U);
        IQ_COMPARE_TEXT(found[0].path, json("['axe'].reach.low"));
        QCOMPARE(found[0].kind, Result::Kind::InvalidText);
        IQ_COMPARE_TEXT(found[1].path, json("['axe'].damage"));
        QCOMPARE(sheet.document.problems(2).back().kind(), Result::Kind::Omitted);
        QCOMPARE(Sheet("").loaded.kind(), Result::Kind::InvalidText);
    }

    void hugeWidthAndNestingAreRefusedOrText()
    {
        IQ_VERIFY_FAILS(Sheet("---" + std::string(20000, ',') + "a\n").loaded,
                        "more than 16384 columns");
        const std::string deep = "---,Drops\na," + std::string(100000, '(') + '\n';
        QCOMPARE(Sheet(deep).cell("a", "Drops").type()->kind(), TypeKind::String);
        IQ_VERIFY_HOLDS(Sheet(deep, &typeOf<Item>()).problems(), "levels deep");
    }

    void theNameOfAVariantsTypeMayBeOfAnyLength()
    {
        struct Box
        {
            int size = 0;
        };
        struct Shelf
        {
            std::vector<std::variant<int, Box>> things;
        };
        const std::string name = "Box<" + std::string(300, 'a') + ", int>";
        TypeBuilder<Box> box(name);
        box.field("size", &Box::size);
        TypeBuilder<Shelf> shelf("LongShelf");
        shelf.field("things", &Shelf::things);
        QVERIFY(box.registerType() && shelf.registerType());
        const Sheet sheet("---,things\ntop,\"(" + name + "(size=4))\"\n", &typeOf<Shelf>());
        IQ_COMPARE_TEXT(sheet.problems(), "");
        IQ_COMPARE_TEXT(sheet.edit["top.things[0].size"].text(), "4");
    }
};

IQ_TEST_CLASS(CsvTest);
#include "csvtest.moc"
