// What is too large is refused before it takes the memory.

#include "reflection/formats/binding/rostertypes.h"
#include "reflection/formats/documenteditor.h"

using namespace inspeqt;
using namespace roster;

namespace {

std::string arrayOf(const std::string& element, std::size_t count)
{
    std::string text = "[";
    for (std::size_t i = 0; i < count; ++i)
        text.append(element).append(1, ',');
    return text + ']';
}

std::string repeatedKey(std::size_t count)
{
    const std::string members = arrayOf("'k': 1", count);
    return '{' + members.substr(1, members.size() - 2) + '}';
}

std::string stadiumWith(const std::string& member, std::size_t count)
{
    return json("{'$type': 'roster::Stadium', '" + member + "': " + arrayOf("{}", count) + '}');
}

} // namespace

class LimitTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void aSmallTextOfAHugeObjectIsRefused()
    {
        for (const char* member : {"pitches", "spares", "stands"}) {
            JsonDocument document;
            IQ_VERIFY_OK(document.load(stadiumWith(member, 2)));
            const std::string huge = stadiumWith(member, 10'000);
            IQ_VERIFY_FAILS(document.load(huge), "more than 512 MiB");
            IQ_VERIFY_FAILS(document.load(huge, {.misfits = JsonMisfits::Keep}),
                            "more than 512 MiB");
            IQ_COMPARE_TEXT(document.toText(), stadiumWith(member, 2));
            IQ_VERIFY_OK(document.load(huge, {.typing = JsonTyping::Untyped}));

            Stadium stadium;
            IQ_VERIFY_FAILS(fromJson(huge, stadium), "more than 2048 MiB");
        }
    }

    void aKindTellsWhyALoadHasFailed()
    {
        using Kind = Result::Kind;
        JsonDocument document;
        QVERIFY(document.load("[1,,]").kind() == Kind::InvalidText);
        QVERIFY(document.load(std::string(600, '[')).kind() == Kind::TooLarge);
        QVERIFY(document.load(stadiumWith("pitches", 10'000)).kind() == Kind::TooLarge);
        const auto cancel = [](const LoadProgress&) { return false; };
        QVERIFY(document.load("1", {.progress = cancel}).kind() == Kind::Cancelled);
        Player player;
        QVERIFY(fromJson(json("{'score': []}"), player).kind() == Kind::InvalidText);
    }

    void aLoadsWarningsHaveTheirPathsAndKinds()
    {
        Squad squad;
        const Result unknown = fromJson(json("{'players': [{'a: b': 1}]}"), squad);
        IQ_COMPARE_TEXT(unknown.warningDetails().at(0).path, json("players[0]['a: b']"));
        QVERIFY(unknown.warningDetails().at(0).kind == Result::Kind::NotFound);

        const Result repeats = JsonDocument().load(json("{'a': " + repeatedKey(102) + '}'));
        IQ_COMPARE_TEXT(repeats.warningDetails().at(0).path, "a.k");
        QVERIFY(repeats.warningDetails().back().kind == Result::Kind::Omitted);
    }

    void anObjectThatWouldNotLoadAgainIsNotSaved()
    {
        JsonDocument document;
        IQ_VERIFY_OK(document.load(stadiumWith("spares", 0)));
        auto& spares = document.target().object().as<Stadium>()->spares;
        while (spares.size() <= 512)
            spares.push_back(std::make_unique<Pitch>());
        Result saving;
        QVERIFY(document.toText(&saving).empty());
        IQ_VERIFY_FAILS(saving, "more than 512 MiB");
    }

    void runningOutOfMemoryIsNoMisfit()
    {
        for (const std::string size : {"1", "2"}) {
            IQ_VERIFY_FAILS(
                JsonDocument().load(json("{'$type': 'roster::Hoard', 'size': " + size + '}'),
                                    {.misfits = JsonMisfits::Keep}),
                "not enough memory");
        }
    }

    void aLineIsCountedFarIntoAText()
    {
        for (const std::string lineEnd : {"\n", "\r\n", "\r"}) {
            IQ_VERIFY_FAILS(JsonDocument().load(arrayOf("1" + lineEnd, 1000) + "  x"),
                            "line 1001, column 5: ");
        }
    }
};

IQ_TEST_CLASS(LimitTest);
#include "limittest.moc"
