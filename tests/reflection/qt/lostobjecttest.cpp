// Undo says so where it cannot bring back what a QObject held, or the QObject itself.

#include "reflection/qt/editing.h"

#include <QComboBox>

#include <map>

using namespace inspeqt;

namespace {

struct Roster
{
    std::vector<QObject*> objects;
    std::map<QObject*, int> scores;
};

} // namespace

class LostObjectTest : public QObject
{
    Q_OBJECT
private Q_SLOTS:
    void undoBringsBackNoPointerToADeletedObject()
    {
        TypeBuilder<Roster> builder("Roster");
        builder.field("objects", &Roster::objects);
        builder.field("scores", &Roster::scores);
        IQ_VERIFY_OK(builder.registerType());
        const std::function<Result(const Editing&)> removals[] = {
            [](const Editing& edit) { return edit["objects"].remove(0); },
            [](const Editing& edit) { return edit["objects"].setText("()"); },
            [](const Editing& edit) { return edit["scores"].clear(); }};
        for (const auto& remove : removals) {
            auto object = std::make_unique<QObject>();
            Roster roster{{object.get()}, {{object.get(), 1}}};
            Editing edit(roster);
            QVERIFY(remove(edit) && edit.records.at(0).undo() && edit.records[0].redo());
            roster = {};
            object.reset();
            IQ_VERIFY_FAILS(edit.undoAll(), "what it pointed at no longer exists");
            QVERIFY(roster.objects.empty() && roster.scores.empty());
        }
    }

    void undoSaysThatACombosItemsAreGone()
    {
        QComboBox box;
        box.addItems(QStringLiteral("a b c").split(u' '));
        Editing edit(box);
        IQ_VERIFY_OK(edit["maxCount"].setValue(5));
        IQ_VERIFY_OK(edit.undoAll());
        IQ_VERIFY_OK(edit["maxCount"].setValue(1));
        IQ_VERIFY_FAILS(edit.undoAll(), "count: it could not be restored");
    }
};

IQ_TEST_CLASS(LostObjectTest);
#include "lostobjecttest.moc"
