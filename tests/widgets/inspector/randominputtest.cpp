#include "support/bench.h"
#include "support/types/inputsubjects.h"
#include "support/types/subjects.h"

#include <QPointer>
#include <QPushButton>
#include <QRandomGenerator>
#include <QScopedValueRollback>

using namespace inspeqt;
using namespace subjects;

namespace {

/// Clicks, drags and types anywhere in a panel. A seed always gives the same input.
class Fidget
{
public:
    /// `duringDrag` is called with the button down.
    Fidget(
        Bench& bench, quint32 seed, std::function<void()> duringDrag = [] {})
        : m_bench(bench)
        , m_random(seed)
        , m_duringDrag(std::move(duringDrag))
    {
    }

    void act()
    {
        // No window manager gives the focus back when another window closes.
        if (!QApplication::activeWindow()) {
            m_bench.panel.activateWindow();
            QVERIFY(QTest::qWaitFor([] { return QApplication::activeWindow() != nullptr; }));
        }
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
        else if (choice < 66)
            filterValues();
        else
            pressKey();
    }

    /// Types into each of a row's fields, with Tab between them, and then corrects the row. Often
    /// that is the default. Returns the paths that have changed.
    QStringList retype(const QString& path, int fields)
    {
        QStringList changed;
        const QObject listener;
        QObject::connect(
            &m_bench.panel, &Inspector::propertyChanged, &listener,
            [&](const Change& change) { changed += QString::fromStdString(change.path()); });
        if (!m_bench.panel.editProperty(path.toStdString()))
            return {};
        for (int field = 1; field <= 2 * fields; ++field) {
            Bench::type(oneOf<QString>({u"0"_s, u"0"_s, u"1"_s}));
            Bench::key(field < fields ? Qt::Key_Tab : Qt::Key_Return);
            finishSearch();
        }
        return changed;
    }

    void filterValues()
    {
        m_bench.panel.setValueFilters(oneOf<Inspector::ValueFilters>(
            {{}, {}, Inspector::ModifiedValues, Inspector::MixedValues}));
        finishSearch();
    }

private:
    void finishSearch() const { QTRY_VERIFY(!m_bench.panel.isSearching()); }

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
        m_duringDrag();
        m_bench.moveTo(end + QPoint(4, 0));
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
    std::function<void()> m_duringDrag;
};

/// Fails the test if text that is typed into a field changes anything but that field's row.
class TypingWatch : public QObject
{
public:
    explicit TypingWatch(Bench& bench)
        : m_panel(bench.panel)
    {
        qApp->installEventFilter(this);
        connect(&m_panel, &Inspector::propertyChanged, this, [this](const Change& change) {
            // A key is renamed in its container, and an axis is a member of its row.
            const std::string& path = change.path();
            const bool isOwn = change.kind() == ChangeKind::Rename ? m_began.starts_with(path)
                                                                   : path.starts_with(m_began);
            QVERIFY2(!m_isCommitting || isOwn, (m_began + " changed " + path).c_str());
        });
    }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override
    {
        const bool isField = watched->inherits("inspeqt::detail::FieldEdit");
        if (isField && event->type() == QEvent::FocusIn && watched != m_field) {
            m_field = watched;
            m_began = m_panel.currentProperty();
        }
        if (event->type() != QEvent::KeyPress || !isField || m_isCommitting)
            return false;
        const int key = static_cast<QKeyEvent*>(event)->key();
        if (key != Qt::Key_Return && key != Qt::Key_Tab && key != Qt::Key_Backtab)
            return false;
        const QScopedValueRollback committing(m_isCommitting, true);
        return QCoreApplication::sendEvent(watched, event);
    }

private:
    Inspector& m_panel;
    QPointer<QObject> m_field;
    std::string m_began;
    bool m_isCommitting = false;
};

/// Qt warns when the user gives an inspected widget a size that it has to clamp.
class ExcusedClamping
{
public:
    ExcusedClamping() { next = qInstallMessageHandler(filter); }
    ExcusedClamping(const ExcusedClamping&) = delete;
    ExcusedClamping& operator=(const ExcusedClamping&) = delete;
    ~ExcusedClamping() { qInstallMessageHandler(next); }

private:
    static void filter(QtMsgType type, const QMessageLogContext& context, const QString& text)
    {
        if (!text.startsWith(u"QWidget::setMinimumSize")
            && !text.startsWith(u"QWidget::setMaximumSize"))
            next(type, context, text);
    }

    static inline QtMessageHandler next = nullptr;
};

/// A host that resizes containers, swaps pointers and deletes objects under the user's hands, and
/// does not always say so.
class Meddler
{
public:
    Meddler(Bench& bench, quint32 seed)
        : m_bench(bench)
        , m_random(seed)
    {
        select();
    }

    void act()
    {
        const int choice = below(20);
        if (choice < 14)
            change(m_objects[below(2)]);
        else if (choice < 16)
            m_objects[below(2)] = {};
        else if (choice < 18)
            below(2) == 0 ? m_bench.stack().undo() : m_bench.stack().redo();
        else
            select();
        if (m_bench.panel.targets().empty() && below(2) == 0)
            select();
        if (const int telling = below(3); telling > 0)
            telling == 1 ? m_bench.panel.refresh() : m_bench.panel.requestRefresh();
    }

private:
    struct Objects
    {
        std::shared_ptr<Rig> rig = std::make_shared<Rig>();
        std::shared_ptr<Choices> choices = std::make_shared<Choices>();
        std::shared_ptr<Graph> graph = std::make_shared<Graph>();
        std::shared_ptr<Trail> trail = std::make_shared<Trail>();
        std::shared_ptr<QPushButton> button = std::make_shared<QPushButton>();
    };

    int below(int count) { return m_random.bounded(count); }
    std::size_t size() { return static_cast<std::size_t>(below(6)); }

    void select()
    {
        const int kind = below(8);
        std::vector<Target> targets;
        for (int count = below(2); count >= 0; --count) {
            const Objects& of = m_objects[count];
            const Target all[] = {of.rig, of.choices, of.graph, of.trail, of.button};
            targets.push_back(
                kind < 5 ? all[kind]
                         : Target::group(
                               {{"rig", of.rig}, {"graph", of.graph}, {"choices", of.choices}}));
        }
        m_bench.panel.setTargets(std::move(targets));
        m_bench.panel.expandAll();
    }

    void change(Objects& objects)
    {
        Rig& rig = *objects.rig;
        rig.ids = std::vector<int>(size());
        rig.wheels.resize(size());
        rig.wheels.shrink_to_fit();
        if (!rig.scores.erase("a"))
            rig.scores["a"] = below(9);
        if (!rig.spares.erase(below(2)))
            rig.spares[below(2)].name = "spare";

        Choices& choices = *objects.choices;
        std::unique_ptr<Shape> shapes[] = {nullptr, std::make_unique<Cylinder>(),
                                           std::make_unique<Cuboid>()};
        choices.shape = std::move(shapes[below(3)]);
        choices.offset = below(2) == 0 ? std::optional(Triple()) : std::nullopt;
        choices.either = below(2) == 0 ? decltype(choices.either)(Triple()) : below(9);

        Graph& graph = *objects.graph;
        graph.wheels = std::vector<Wheel>(size());
        graph.driven = graph.wheels.empty() ? nullptr : &graph.wheels.back();
        objects.trail->setLength(below(6));
        objects.button->setProperty("extra", below(2) == 0 ? QVariant(below(9)) : QVariant());
    }

    Bench& m_bench;
    QRandomGenerator m_random;
    Objects m_objects[2];
};

/// Once the hands are still, each row in view must say what a new panel says.
void compareWithNewPanel(Bench& bench, int& comparedRows)
{
    while (QWidget* popup = QApplication::activePopupWidget())
        popup->close();
    Bench::key(Qt::Key_Escape);
    bench.panel.refresh();
    Inspector fresh;
    fresh.setLocale(bench.panel.locale());
    fresh.setTargets(bench.panel.targets());
    const QTreeView& view = bench.view();
    QModelIndex row = view.indexAt({1, 1}).siblingAtColumn(0);
    for (; row.isValid() && view.visualRect(row).top() < view.viewport()->height();
         row = view.indexBelow(row)) {
        const std::string path = row.data(Inspector::PathRole).toString().toStdString();
        if (path.empty() || !row.data(Inspector::ErrorRole).toString().isEmpty())
            continue;
        QVERIFY2(fresh.showProperty(path), path.c_str());
        const QModelIndex twin = fresh.findChild<QTreeView*>()->currentIndex();
        QCOMPARE(row.siblingAtColumn(1).data(), twin.siblingAtColumn(1).data());
        ++comparedRows;
    }
}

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
    const TypingWatch watch(bench);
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

    void typingChangesOnlyThePropertyInWhichItBegan_data()
    {
        whateverTheUserDoesCanBeUndone_data();
    }
    void typingChangesOnlyThePropertyInWhichItBegan()
    {
        QFETCH(const quint32, seed);
        input::Stage a;
        input::Stage b;
        Bench bench(a, b);
        Fidget user(bench, seed);
        QRandomGenerator random(seed);
        qsizetype edits = 0;
        for (int round = 0; round < 40; ++round) {
            for (input::Stage* stage : {&a, &b}) {
                stage->position = {static_cast<float>(random.bounded(2)), 0};
                stage->name = random.bounded(2) == 0 ? "" : "name";
                stage->depth = random.bounded(2);
                stage->note = "note";
            }
            bench.panel.refresh();
            user.filterValues();
            const bool isVector = random.bounded(2) == 0;
            const QString path = isVector ? u"position"_s : u"depth"_s;
            for (const QString& changed : user.retype(path, isVector ? 2 : 1)) {
                QVERIFY2(changed.startsWith(path), qPrintable(path + u" changed "_s + changed));
                ++edits;
            }
        }
        QVERIFY(edits > 0);
    }

    void theRowsFollowAHostThatMeddles_data() { whateverTheUserDoesCanBeUndone_data(); }
    void theRowsFollowAHostThatMeddles()
    {
        QFETCH(const quint32, seed);
        const ExcusedClamping excused;
        Bench bench;
        const TypingWatch watch(bench);
        Meddler host(bench, seed);
        int edits = 0;
        int comparedRows = 0;
        const QObject counter;
        connect(&bench.panel, &Inspector::propertyChanged, &counter, [&] { ++edits; });
        bench.view().setFocus();
        Fidget user(bench, seed, [&] { host.act(); });
        for (int step = 1; step <= 1000 && !QTest::currentTestFailed(); ++step) {
            step % 5 == 0 ? host.act() : user.act();
            if (step % 2 == 0)
                QCoreApplication::processEvents();
            if (step % 100 == 0)
                compareWithNewPanel(bench, comparedRows);
        }
        QVERIFY(edits > 0 && comparedRows > 0);
    }
};

IQ_TEST_CLASS(RandomInputTest);

#include "randominputtest.moc"
