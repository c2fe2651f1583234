#include "reflection/qt/editing.h"
#include "reflection/qt/showing.h"

#include <inspeqt/json.h>

#include <QProperty>

using namespace inspeqt;
using Qt::StringLiterals::operator""_s;

namespace bound {

class Box : public QObject
{
    Q_OBJECT
    Q_CLASSINFO("inspeqt:flatten", "CallInEditor")
    Q_PROPERTY(int width READ width WRITE setWidth BINDABLE bindableWidth)
    Q_PROPERTY(int height READ height WRITE setHeight RESET flatten BINDABLE bindableHeight)
    Q_PROPERTY(bound::Box* inner MEMBER inner)

public:
    Box()
    {
        m_height.setBinding([this] { return 2 * m_width + margin; });
    }
    int width() const { return m_width; }
    void setWidth(int width) { m_width = width; }
    QBindable<int> bindableWidth() { return &m_width; }
    int height() const { return m_height; }
    void setHeight(int height) { m_height = height; }
    QBindable<int> bindableHeight() { return &m_height; }
    Q_INVOKABLE void flatten() { m_height = 0; }
    bool isBound() const { return m_height.hasBinding(); }

    QProperty<int> margin{0};
    Box* inner = nullptr;

private:
    QProperty<int> m_width{1};
    QProperty<int> m_height;
};

} // namespace bound

using bound::Box;

class BindingTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void init() { QTest::failOnWarning(QRegularExpression(u"."_s)); }

    void undoBringsTheBindingBackAndRedoRemovesIt()
    {
        Box box;
        Editing editing(box);
        IQ_VERIFY_OK(editing["height"].setValue(10));
        QVERIFY(!box.isBound());
        UndoRecord record = editing.records.at(0);
        box.setWidth(3);
        IQ_VERIFY_OK(editing.undoAll());
        QCOMPARE(box.height(), 6);
        box.setWidth(5);
        QCOMPARE(box.height(), 10);
        IQ_VERIFY_OK(record.redo());
        box.setWidth(1);
        QCOMPARE(box.height(), 10);
        IQ_VERIFY_OK(record.undo());
        QVERIFY(box.isBound());
    }

    void cancelBringsItBack()
    {
        Box box;
        Editing editing(box);
        IQ_VERIFY_OK(editing["height"].setValue(10, EditPhase::Preview));
        IQ_VERIFY_OK(editing["height"].setValue(11, EditPhase::Preview));
        IQ_VERIFY_OK(editing["height"].cancelPreview());
        box.setWidth(4);
        QCOMPARE(box.height(), 8);
    }

    void aDragThatEndsWhereItBeganCanBeUndone()
    {
        Box box;
        Editing editing(box);
        IQ_VERIFY_OK(editing["height"].setValue(10, EditPhase::Preview));
        IQ_VERIFY_OK(editing["height"].setValue(2));
        IQ_VERIFY_OK(editing.undoAll());
        QVERIFY(box.isBound());
    }

    void everyKindOfEditGivesItBack()
    {
        Box outer;
        Box box;
        outer.inner = &box;
        Editing editing(outer);
        const PropertyHandle inner = editing["inner"];
        const std::function<Result()> edits[] = {
            [&] { return inner.member("height").resetToDefault(); },
            [&] { return editing["inner.height"].setText("9"); },
            [&] { return callInEditor(inner, *editorFunctions(inner).at(0)); },
        };
        for (const auto& edit : edits) {
            IQ_VERIFY_OK(edit());
            QVERIFY(!box.isBound());
            IQ_VERIFY_OK(editing.undoAll());
            QVERIFY(box.isBound());
        }
    }

    void undoOfItsSourceLeavesABindingAlone()
    {
        Box box;
        Editing editing(box);
        IQ_VERIFY_OK(editing["width"].setValue(5));
        box.margin = 100;
        IQ_VERIFY_OK(editing.undoAll());
        QVERIFY(box.isBound());
        QCOMPARE(box.height(), 102);
    }

    void aFailedTransactionKeepsIt()
    {
        Box box;
        Editing editing(box);
        QVERIFY(!editing.session.transact("Both", [&] {
            const Result first = editing["height"].setValue(7);
            return first ? editing["width"].setText("wide") : first;
        }));
        QVERIFY(box.isBound());
    }

    void aBindableWithNoSignalRefreshesItsRow()
    {
        Box box;
        const Showing showing(box);
        QCOMPARE(showing["height"], u"2"_s);
        box.margin = 5;
        QTRY_VERIFY(showing.announcements > 0);
        QCOMPARE(showing["height"], u"7"_s);
    }
};

IQ_TEST_CLASS(BindingTest);
#include "bindingtest.moc"
