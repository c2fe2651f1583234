#include "fixture.h"
#include "subjects.h"

#include <QRandomGenerator>

using namespace inspeqt;
using namespace subjects;

namespace {

/// Clicks, drags and types anywhere in a panel. A seed always gives the same input.
class Fidget
{
public:
    Fidget(Bench& bench, quint32 seed)
        : m_bench(bench)
        , m_random(seed)
    {
    }

    void act()
    {
        const int choice = m_random.bounded(100);
        if (QWidget* popup = QApplication::activePopupWidget(); popup && choice < 50)
            popup->close();
        else if (choice < 35)
            m_bench.click(point());
        else if (choice < 45)
            drag();
        else if (choice < 55)
            Bench::type(
                oneOf<QString>({u"1"_s, u"-7"_s, u"+=2"_s, u"a"_s, u"f"_s, u"("_s, u"0.5"_s}));
        else if (choice < 59)
            m_bench.panel.setSearchText(oneOf<QString>({{}, {}, {}, {}, u"a"_s, u"1"_s}));
        else if (choice < 63)
            m_bench.panel.expandAll();
        else
            pressKey();
    }

private:
    template <class T>
    T oneOf(const QList<T>& items)
    {
        return items[m_random.bounded(items.size())];
    }

    QPoint point()
    {
        const QSize size = m_bench.view().viewport()->size();
        return {m_random.bounded(size.width()), m_random.bounded(size.height() / 2)};
    }

    void drag()
    {
        const QPoint start = point();
        const QPoint end = m_bench.dragFrom(start, point() - start, 3);
        if (m_random.bounded(3) == 0)
            pressKey();
        m_bench.release(end);
    }

    void pressKey()
    {
        const auto keys = oneOf<QKeyCombination>({Qt::Key_Return,
                                                  Qt::Key_Return,
                                                  Qt::Key_Tab,
                                                  Qt::Key_Tab,
                                                  Qt::SHIFT | Qt::Key_Backtab,
                                                  Qt::Key_Escape,
                                                  Qt::Key_Up,
                                                  Qt::Key_Down,
                                                  Qt::Key_Left,
                                                  Qt::Key_Right,
                                                  Qt::Key_Space,
                                                  Qt::Key_Delete,
                                                  Qt::Key_Insert,
                                                  Qt::Key_F2,
                                                  Qt::CTRL | Qt::Key_D,
                                                  Qt::CTRL | Qt::Key_C,
                                                  Qt::CTRL | Qt::Key_V,
                                                  Qt::CTRL | Qt::Key_Z,
                                                  Qt::CTRL | Qt::Key_Return,
                                                  Qt::CTRL | Qt::Key_Backspace,
                                                  Qt::CTRL | Qt::Key_G,
                                                  Qt::CTRL | Qt::SHIFT | Qt::Key_F,
                                                  Qt::ALT | Qt::Key_Up,
                                                  Qt::ALT | Qt::Key_Down});
        Bench::key(keys.key(), keys.keyboardModifiers());
    }

    Bench& m_bench;
    QRandomGenerator m_random;
};

template <class Object>
void fidgetAndUndo(quint32 seed, int& edits)
{
    Object a;
    Object b;
    Bench bench;
    if (seed % 2 == 0)
        bench.select(a, b);
    else
        bench.select(a);
    const std::vector<std::string> before = bench.panel.handle("").texts();
    bench.panel.expandAll();
    bench.view().setFocus();
    Fidget fidget(bench, seed);
    for (int i = 0; i < 300; ++i)
        fidget.act();
    bench.panel.commitPendingEdit();
    edits += bench.stack().count();
    bench.stack().setIndex(0);
    const std::vector<std::string> after = bench.panel.handle("").texts();
    QCOMPARE(after.size(), before.size());
    for (std::size_t i = 0; i < after.size(); ++i)
        IQ_COMPARE_TEXT(after[i], before[i]);
}

} // namespace

class RandomInputTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void whateverTheUserDoesCanBeUndone_data()
    {
        QTest::addColumn<quint32>("seed");
        const int count = std::max(2, qEnvironmentVariableIntValue("INSPEQT_TEST_SEEDS"));
        for (int seed = 1; seed <= count; ++seed)
            QTest::addRow("seed %d", seed) << static_cast<quint32>(seed);
    }
    void whateverTheUserDoesCanBeUndone()
    {
        QFETCH(const quint32, seed);
        int edits = 0;
        fidgetAndUndo<Rig>(seed, edits);
        fidgetAndUndo<Choices>(seed, edits);
        fidgetAndUndo<Numbers>(seed, edits);
        fidgetAndUndo<Graph>(seed, edits);
        fidgetAndUndo<Lamp>(seed, edits);
        QVERIFY(edits > 0);
    }
};

IQ_TEST_CLASS(RandomInputTest);

#include "randominputtest.moc"
