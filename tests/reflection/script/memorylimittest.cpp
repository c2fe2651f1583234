// What a script or one edit may allocate.

#include "reflection/script/bulkytypes.h"
#include "support/testsuite.h"

#include <inspeqt/editsession.h>
#include <inspeqt/json.h>
#include <inspeqt/script.h>

using namespace inspeqt;
using namespace bulky;

namespace {

std::string repeated(const std::string& text, std::size_t count)
{
    std::string whole;
    for (std::size_t i = 0; i < count; ++i)
        whole += text;
    return whole;
}

const std::string scriptLimit = "a script may take at most 512 MiB";
const std::string editLimit = "one edit may take at most 512 MiB";

} // namespace

class MemoryLimitTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void anEditThatWouldTakeTooMuchChangesNothing()
    {
        const auto depot = std::make_shared<Depot>();
        const EditSession session({Target(depot)});
        for (const char* path : {"blocks", "shelves"}) {
            const PropertyHandle array = session.handle(path);
            IQ_VERIFY_OK(array.resize(1));
            IQ_VERIFY_FAILS(array.resize(10'000'000), editLimit);
            IQ_VERIFY_FAILS(array.setText('(' + repeated("(),", 10'000) + "())"), editLimit);
            QCOMPARE(array.size(), 1U);
        }
    }

    void aScriptThatWouldTakeTooMuchChangesNothing_data()
    {
        QTest::addColumn<QByteArray>("script");
        const auto add = [](const char* name, const std::string& script) {
            QTest::newRow(name) << QByteArray::fromStdString(script);
        };
        const std::string longText = repeated("text += text;", 23);
        add("doubling a tree",
            longText + "tree.label = text;" + repeated("arrayAdd(tree.branches, tree);", 40));
        add("many copies", longText + repeated("arrayAdd(lines, text);", 1000));
        add("many versions", longText + repeated("text += 'y'; arrayAdd(lines, '');", 1000));
        add("many operands", longText + "lines = {" + repeated("text,", 1000) + "text}");
        add("empty braces", "blocks = {" + repeated("{},", 10'000) + "{}}");
        add("a temporary", "Depot{blocks = {" + repeated("{},", 10'000) + "{}}}");
    }
    void aScriptThatWouldTakeTooMuchChangesNothing()
    {
        QFETCH(QByteArray, script);
        const auto depot = std::make_shared<Depot>();
        IQ_VERIFY_FAILS(Script(script.toStdString()).run(EditSession({Target(depot)})),
                        scriptLimit);
        IQ_COMPARE_TEXT(toJson(depot), toJson(Depot()));
    }

    void anArrayCannotBeAddedToItselfWithoutEnd()
    {
        JsonDocument document;
        const std::string text = "{\"a\": [\"" + std::string(1 << 20, 'x') + "\"]}";
        IQ_VERIFY_OK(document.load(text));
        const EditSession session({document.target()});
        IQ_VERIFY_FAILS(Script(repeated("arrayAdd(a, a);", 40)).run(session), scriptLimit);
        QVERIFY(document.toText() == text);
        IQ_VERIFY_OK(Script(repeated("arrayAdd(a, a);", 3)).run(session));
    }

    void aTextCannotBeSetInItselfWithoutEnd()
    {
        const auto depot = std::make_shared<Depot>();
        const std::string text = depot->text = "{\"b\": \"" + std::string(33 << 20, 'x') + "\"}";
        IQ_VERIFY_FAILS(Script(repeated("jsonSetField(text, 'a', text);", 40))
                            .run(EditSession({Target(depot)})),
                        "longer than 64 MiB");
        QVERIFY(depot->text == text);
    }
};

IQ_TEST_CLASS(MemoryLimitTest);
#include "memorylimittest.moc"
