#include "support/history.h"

#include <inspeqt/json.h>

using namespace core;
using namespace inspeqt;

namespace {

/// As in maths libraries, the constructor sets nothing.
struct Unset
{
    Unset() {} // NOLINT(modernize-use-equals-default): that one would let `Unset()` zero it
    float x;
    float y;
};

struct Turn
{
    float w = 0;
    float angle = 0;
};

struct Poses
{
    std::vector<Unset> points;
    std::vector<Turn> turns;
    std::map<std::string, Turn> named;
    std::optional<Turn> spare;
    std::unique_ptr<Turn> owned;
};

} // namespace

class BuiltDefaultTest : public QObject
{
    Q_OBJECT
private Q_SLOTS:
    void initTestCase()
    {
        TypeBuilder<Unset> unset("Unset");
        unset.field("x", &Unset::x);
        unset.field("y", &Unset::y);
        IQ_VERIFY_OK(unset.registerType());
        TypeBuilder<Turn> turn("Turn");
        turn.field("w", &Turn::w);
        turn.field("angle", &Turn::angle);
        turn.defaultValue({1, 0});
        IQ_VERIFY_OK(turn.registerType());
        TypeBuilder<Poses> poses("Poses");
        poses.field("points", &Poses::points);
        poses.field("turns", &Poses::turns);
        poses.field("named", &Poses::named);
        poses.field("spare", &Poses::spare);
        poses.field("owned", &Poses::owned);
        IQ_VERIFY_OK(poses.registerType());
    }

    void numbersThatAConstructorLeavesUnsetStartAtZero()
    {
        Poses poses;
        poses.points.resize(1);
        poses.points[0].x = poses.points[0].y = 7;
        poses.points.clear();
        History edit(poses);
        IQ_VERIFY_OK(edit["points"].append());
        QVERIFY(poses.points[0].x == 0 && poses.points[0].y == 0);
        QVERIFY(!edit["points[0]"].differsFromDefault());
    }

    void aGivenDefaultStartsEveryNewValue()
    {
        Poses poses;
        History edit(poses);
        IQ_VERIFY_OK(edit["turns"].resize(2));
        IQ_VERIFY_OK(edit["named"].insertKey("left"));
        IQ_VERIFY_OK(edit["spare"].setContentType(&typeOf<Turn>()));
        IQ_VERIFY_OK(edit["owned"].setContentType(&typeOf<Turn>()));
        QVERIFY(poses.turns[0].w == 1 && poses.turns[1].w == 1 && poses.named["left"].w == 1);
        QVERIFY(poses.spare.value_or(Turn()).w == 1 && poses.owned->w == 1);

        IQ_VERIFY_OK(edit["turns[1].w"].setValue(5));
        IQ_VERIFY_OK(edit["turns[1]"].resetToDefault());
        QCOMPARE(poses.turns[1].w, 1.0F);
    }

    void aFileLeavesItWhereItIsSilent()
    {
        const auto poses = std::make_unique<Poses>();
        IQ_VERIFY_OK(fromJson("{\"turns\": [{\"angle\": 2}]}", poses));
        QVERIFY(poses->turns.at(0).w == 1 && poses->turns[0].angle == 2);

        const auto copy = std::make_shared<Poses>();
        IQ_VERIFY_OK(fromJson(toJson(poses), copy));
        IQ_COMPARE_TEXT(toJson(copy), toJson(*poses));

        Value turn(typeOf<Turn>());
        IQ_VERIFY_OK(fromJson("{\"angle\": 2}", turn));
        IQ_COMPARE_TEXT(toJson(turn), toJson(poses->turns[0]));
    }
};

IQ_TEST_CLASS(BuiltDefaultTest);
#include "builtdefaulttest.moc"
