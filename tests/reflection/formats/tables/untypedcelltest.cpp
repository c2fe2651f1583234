#include "support/tablechecks.h"

#include <inspeqt/json.h>
#include <inspeqt/script.h>

using namespace inspeqt;
using namespace armoury;

/// A cell with no type is its text.
class UntypedCellTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void aNumberIsReadAndStoredAsItIsSpelled()
    {
        for (const std::string text : {"02134", "2.10", "1e3", "+5", ".5", "-0", "0x1F", "1.0",
                                       "99999999999999999999", "0.10000000000000000001"}) {
            for (const std::string old : {"1", "0.5"}) {
                const Sheet sheet("---,n,at\na," + old + ",(X=" + old + ")\n");
                IQ_VERIFY_OK(sheet.cell("a", "n").setText(text));
                IQ_VERIFY_OK(sheet.edit["a.at.X"].setText(text));
                IQ_COMPARE_TEXT(sheet.cell("a", "n").text(), text);
                const std::string saved = sheet.document.toText();
                IQ_COMPARE_TEXT(saved, "---,n,at\na," + text + ",(X=" + text + ")\n");
                IQ_COMPARE_TEXT(Sheet(saved).listing(), sheet.listing());
            }
        }
    }

    void anotherSpellingIsAnEdit()
    {
        const Sheet sheet("---,n,on\na,1.50,TRUE\n");
        IQ_COMPARE_TEXT(sheet.edit["a"].text(), "(n=1.50,on=TRUE)");
        IQ_VERIFY_OK(sheet.edit["a"].setText("(n=1.5,on=True)"));
        IQ_COMPARE_TEXT(sheet.document.toText(), "---,n,on\na,1.5,True\n");
        IQ_VERIFY_OK(sheet.edit.undoAll());
        IQ_COMPARE_TEXT(sheet.document.toText(), "---,n,on\na,1.50,TRUE\n");
    }

    void jsonKeepsALeadingZeroInAString()
    {
        const Sheet sheet = jsonSheet("[{'Name':'a','zip':90210,'v':1.50,'n':1}]");
        IQ_COMPARE_TEXT(sheet.cell("a", "v").text(), "1.50");
        IQ_VERIFY_OK(sheet.edit["a"].setText("(zip=02134,v=2.10,n=+5)"));
        IQ_COMPARE_TEXT(sheet.document.toText(),
                        json("[{'Name':'a','zip':'02134','v':2.10,'n':5}]"));
    }

    void decimalCommasAreShownAndKept()
    {
        const Sheet sheet("Id;x;big\na;1,50;1.200\nb;2;0,5\n");
        IQ_COMPARE_TEXT(sheet.edit["a.x"].text(), "1,50");
        QCOMPARE(sheet.edit["a.big"].value<int>(), 1200);
        IQ_VERIFY_OK(sheet.edit["a.x"].setText("2,10"));
        IQ_VERIFY_OK(sheet.edit["b.x"].setText("2.10"));
        IQ_VERIFY_OK(sheet.edit["b.big"].setText(sheet.edit["a.big"].text()));
        IQ_VERIFY_OK(sheet.edit["a.big"].setValue(0.25));
        IQ_COMPARE_TEXT(sheet.document.toText(), "Id;x;big\na;2,10;0,25\nb;2,10;1.200\n");
    }

    void aScriptCalculatesWithTheNumbers()
    {
        const Sheet sheet("Id;n;x;on\na;17;1,50;WAHR\nb;17;17;FALSCH\n");
        const auto run = [&](const std::string& script) {
            const RunResult result = Script(script).run(sheet.edit.session);
            return result ? result.text() : result.message();
        };
        IQ_COMPARE_TEXT(run("this[\"a\"].on && this[\"a\"].x == 1.5"), "true");
        run("this[\"a\"].n *= 1.1; this[\"b\"].x *= 1.5; this[\"b\"].n = 2.5; this[\"b\"].on = "
            "true");
        IQ_COMPARE_TEXT(sheet.document.toText(), "Id;n;x;on\na;19;1,50;WAHR\nb;2,5;25,5;WAHR\n");
    }

    void aWholeNumberAmongFractionsIsNoInteger()
    {
        const Sheet sheet("---,W,H\na,1,2\nb,0.5,1.5\n");
        IQ_COMPARE_TEXT(Script("a.W / a.H").run(sheet.edit.session).text(), "0.5");
    }

    void aCommaNeverPartsANumberInBrackets()
    {
        const Sheet sheet("---;L;P;Q\na;(1,2);1,50;7\nb;(3);2,25;2\n");
        IQ_VERIFY_FAILS(sheet.edit["a.L[0]"].setText("2,5"), "a comma parts values");
        IQ_COMPARE_TEXT(sheet.edit["a"].text(), "(L=(1,2),P=\"1,50\",Q=7)");
        IQ_VERIFY_OK(sheet.edit["b"].setText(sheet.edit["a"].text()));
        IQ_COMPARE_TEXT(sheet.document.toText(), "---;L;P;Q\na;(1,2);1,50;7\nb;(1,2);1,50;7\n");
    }

    void aCopyKeepsItsKindsAndItsForm()
    {
        Sheet sheet = jsonSheet("[{'Name':'a','v':'1','t':[1],'s':null},"
                                "{'Name':'b','v':2,'t':'x','s':'y'}]");
        IQ_VERIFY_OK(Script("b.v = a.v; b.t = a.t").run(sheet.edit.session));
        IQ_VERIFY_OK(sheet.document.table().addRow("z", sheet.document.table().findRow("a")));
        IQ_COMPARE_TEXT(compact(sheet.document.toText()),
                        json("[{'Name':'a','v':'1','t':[1],'s':null},"
                             "{'Name':'b','v':'1','t':[1],'s':'y'},"
                             "{'Name':'z','v':'1','t':[1],'s':null}]"));

        const Sheet fixed("---\tBelt\na\t(S[0]=3,S[1]=4)\n");
        IQ_VERIFY_OK(Script("addRow(this, \"b\", a); addRow(this, \"c\"); c.Belt = {S = {5, 6}}")
                         .run(fixed.edit.session));
        IQ_COMPARE_TEXT(fixed.document.toText(),
                        "---\tBelt\na\t(S[0]=3,S[1]=4)\nb\t(S[0]=3,S[1]=4)\nc\t(S[0]=5,S[1]=6)\n");
    }

    void aRowIsWrittenAsJsonThatOthersCanRead()
    {
        const Sheet sheet("Id;x;zip;on\na;1,50;1;WAHR\n");
        IQ_VERIFY_OK(sheet.edit["a.zip"].setText("02134"));
        IQ_VERIFY_HOLDS(compact(toJson(sheet.document.table().findRow("a"))),
                        json("'x':1.50,'zip':'02134','on':true"));
    }

    void aNumberAmongWordsStaysANumber()
    {
        const Sheet sheet("---,n\na,n/a\nb,-2\n");
        IQ_VERIFY_OK(Script("b.n = -4").run(sheet.edit.session));
        IQ_VERIFY_OK(sheet.cell("b", "n").setText("-5"));
        IQ_COMPARE_TEXT(sheet.document.toText(), "---,n\na,n/a\nb,-5\n");
        IQ_COMPARE_TEXT(compact(sheet.document.toText(TableFormat::Json)),
                        json("[{'Name':'a','n':'n/a'},{'Name':'b','n':-5}]"));
        QCOMPARE(sheet.cell("a", "n").value<std::string>(), "n/a");

        const Sheet mixed =
            jsonSheet("[{'Name':'a','n':'n/a'},{'Name':'b','n':-2},{'Name':'c','n':'12'}]");
        for (const char* row : {"a", "b", "c"})
            IQ_VERIFY_OK(mixed.cell(row, "n").setText("-5"));
        IQ_COMPARE_TEXT(mixed.document.toText(),
                        json("[{'Name':'a','n':-5},{'Name':'b','n':-5},{'Name':'c','n':'-5'}]"));
    }

    void aNumberAmongTitlesOrCodesIsAString()
    {
        const Sheet sheet("---,Title,Zip\na,Dune,02134\nb,1984,90210\nc,Emma,10001\n");
        IQ_VERIFY_HOLDS(compact(sheet.document.toText(TableFormat::Json)),
                        json("'Title':'1984','Zip':'90210'"));
    }

    void aMapKeepsItsNumbersAndBecomesAnObject()
    {
        const Sheet sheet("---,Cost\na,\"((\"\"Gold\"\", 1),(\"\"Wood\"\", 2))\"\nb,\n");
        IQ_VERIFY_OK(sheet.edit["a.Cost[0][1]"].setText("5"));
        IQ_COMPARE_TEXT(sheet.document.toText(),
                        "---,Cost\na,\"((\"\"Gold\"\",5),(\"\"Wood\"\",2))\"\nb,\n");
        IQ_COMPARE_TEXT(compact(sheet.document.toText(TableFormat::Json)),
                        json("[{'Name':'a','Cost':{'Gold':5,'Wood':2}},{'Name':'b','Cost':{}}]"));
        IQ_VERIFY_HOLDS(
            compact(Sheet("---\tAt\na\t((1,2),(3,4))\n").document.toText(TableFormat::Json)),
            "[[1,2],[3,4]]");
    }

    void indexedMembersAreAnArray()
    {
        const std::string text = "---\tBelt\na\t(Slots[0]=3,Slots[1]=4)\nb\t(Slots[1]=7)\n";
        for (const Type* type : {&typeOf<Outfit>(), static_cast<const Type*>(nullptr)}) {
            const Sheet sheet(text, type);
            const std::string slots = type ? ".belt.slots" : ".Belt.Slots";
            IQ_COMPARE_TEXT(sheet.problems(), "");
            IQ_COMPARE_TEXT(sheet.edit["a" + slots].text(), type ? "(3,4,1)" : "(3,4)");
            IQ_COMPARE_TEXT(sheet.edit["b" + slots].text(), type ? "(1,7,1)" : "(None,7)");
            IQ_VERIFY_OK(sheet.edit["a" + slots + "[0]"].setText("4"));
            IQ_VERIFY_OK(sheet.edit["b" + slots + "[1]"].setText("8"));
            IQ_COMPARE_TEXT(sheet.document.toText(),
                            "---\tBelt\na\t(Slots[0]=4,Slots[1]=4)\nb\t(Slots[1]=8)\n");
            IQ_VERIFY_HOLDS(compact(sheet.document.toText(TableFormat::Json)), "\"Slots\":[4,4");
        }
        IQ_VERIFY_HOLDS(Sheet("---,Belt\na,(Slots[5]=3)\n", &typeOf<Outfit>()).problems(),
                        "the array has exactly 3 elements");
    }

    void aListStaysAListWhenItIsEdited()
    {
        const Sheet sheet("---\tA\tB\nr\t(a,b)\t(a,b)\n");
        IQ_VERIFY_OK(sheet.edit["r.A"].remove(1));
        IQ_VERIFY_OK(sheet.edit["r.B[1]"].setText("two words"));
        IQ_COMPARE_TEXT(Sheet(sheet.document.toText()).listing(), sheet.listing());
    }

    void nothingHasADefault()
    {
        const Sheet sheet("---,n,t,on,at,list\na,37,x,true,(X=1),((Y=2))\n");
        for (const char* path : {"a", "a.n", "a.t", "a.on", "a.at", "a.at.X", "a.list[0].Y"}) {
            QVERIFY2(!sheet.edit[path].differsFromDefault(), path);
            IQ_VERIFY_FAILS(sheet.edit[path].resetToDefault(), "no default");
        }
    }

    void rowsOutliveTheirDocument()
    {
        DataTable moved;
        DataTable copied;
        {
            Sheet sheet("---,n,t\na,1.50,x\nb,2,y\n");
            IQ_VERIFY_OK(sheet.cell("b", "t").setText("z"));
            copied = sheet.document.table();
            moved = std::move(sheet.document.table());
        }
        IQ_VERIFY_OK(EditSession({moved.target()}).handle("b.t").setText("w"));
        IQ_COMPARE_TEXT(Value::copyOf(moved.findRow("a")).text(), "(n=1.50,t=\"x\")");
        IQ_COMPARE_TEXT(Value::copyOf(copied.findRow("b")).text(), "(n=2,t=\"z\")");
    }

    void aRowThatIsWrittenDirectlyIsSaved()
    {
        Sheet sheet("---,n,t\na,1.50,x\nb,2,y\n");
        DataTable& table = sheet.document.table();
        IQ_VERIFY_OK(table.findRow("a", table.findRow("b")));
        IQ_VERIFY_OK(table.addRow("c", table.findRow("a")));
        *table.rowType()->findProperty("t")->containerPtrToValuePtr<std::string>(
            table.findRow("a")) = "w";
        IQ_COMPARE_TEXT(sheet.document.toText(), "---,n,t\na,1.50,w\nb,1.50,x\nc,1.50,x\n");
    }
};

IQ_TEST_CLASS(UntypedCellTest);
#include "untypedcelltest.moc"
