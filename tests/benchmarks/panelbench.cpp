// Large containers, large selections, search and an idle panel.

#include "frames.h"
#include "heap.h"
#include "subjects.h"

#include <inspeqt/inspector.h>

#include <QSortFilterProxyModel>
#include <QStandardItemModel>
#include <QTest>
#include <QTimer>

#include <ctime>

using namespace inspeqt;

namespace bench {
namespace {

struct OpenPanel
{
    explicit OpenPanel(std::vector<Target> targets)
    {
        panel.setTargets(std::move(targets));
        frames.open();
    }

    Inspector panel;
    Frames frames{panel};
};

Store makeStore(int itemCount, int priceCount)
{
    Store store{makeItems(itemCount), {}};
    for (int i = 0; i < priceCount; ++i)
        store.prices.emplace("key" + std::to_string(1'000'000 + i), i);
    return store;
}

/// The work, in a new panel, up to its frame.
struct PanelTrial
{
    Seconds operator()() const
    {
        OpenPanel open({Target::borrow(store)});
        return open.frames.timeToFrame([&] { run(open.panel); });
    }
    double megabytes() const
    {
        OpenPanel open({Target::borrow(store)});
        return heapUseOf([&] { open.frames.paintedAfter([&] { run(open.panel); }); }).peakMegabytes;
    }
    void run(Inspector& panel) const { require(work(panel, store), "a row is missing"); }

    Store& store;
    std::function<bool(Inspector&, const Store&)> work;
};

Seconds repaint(const Frames& frames)
{
    return timed([&] { frames.tree().viewport()->repaint(); });
}

void benchDrag()
{
    std::vector<Actor> actors(1000);
    std::vector<Target> targets;
    targets.reserve(actors.size());
    for (Actor& actor : actors)
        targets.push_back(Target::borrow(actor));
    OpenPanel open(std::move(targets));
    open.frames.paintedAfter([&] { open.panel.showProperty("power"); });
    QTreeView& tree = open.frames.tree();
    QPoint point = tree.visualRect(tree.currentIndex().siblingAtColumn(1)).center();
    QTest::mousePress(tree.viewport(), Qt::LeftButton, {}, point);
    const auto move = [&](int distance) {
        point.rx() += distance;
        QMouseEvent event(QEvent::MouseMove, point, tree.viewport()->mapToGlobal(point),
                          Qt::NoButton, Qt::LeftButton, {});
        QApplication::sendEvent(tree.viewport(), &event);
    };
    move(20);
    int direction = 1;
    const Trial step = [&] {
        const float before = actors.back().power;
        const Seconds time = open.frames.timeToFrame([&] { move(10 * (direction = -direction)); });
        require(actors.back().power != before, "the drag changed nothing");
        return time;
    };
    const std::vector<Seconds> times = medians(61, {step, [&] { return repaint(open.frames); }});
    QTest::mouseRelease(tree.viewport(), Qt::LeftButton, {}, point);
    reportAtMost("A drag step on 1,000 objects", times[0], "a repaint", times[1], 2);
}

void benchSetter()
{
    Actor actor;
    actor.samples.resize(1'000'000);
    OpenPanel open({Target::borrow(actor)});
    const Trial edit = [&] {
        const float mass = actor.mass + 1;
        const Seconds time =
            open.frames.timeToFrame([&] { open.panel.handle("mass").setValue(mass); });
        require(actor.mass == mass, "the edit was refused");
        return time;
    };
    const std::vector<Seconds> times = medians(61, {edit, [&] { return repaint(open.frames); }});
    reportAtMost("A setter with NoSideEffects beside a million elements", times[0], "a repaint",
                 times[1], 2);
}

void fillModel(QStandardItemModel& model, const std::vector<Item>& items)
{
    for (const Item& item : items) {
        auto* element = new QStandardItem(QString::number(model.rowCount()));
        const auto add = [&](QStringView label, const QVariant& value) {
            element->appendRow(
                {new QStandardItem(label.toString()), new QStandardItem(value.toString())});
        };
        add(u"Label", QString::fromStdString(item.label));
        add(u"Count", item.count);
        add(u"Weight", item.weight);
        add(u"Is Rare", item.isRare);
        model.appendRow({element, new QStandardItem});
    }
}

Seconds searchProxy(QStandardItemModel& model, const QString& text)
{
    QSortFilterProxyModel proxy;
    proxy.setRecursiveFilteringEnabled(true);
    proxy.setFilterKeyColumn(-1);
    proxy.setFilterCaseSensitivity(Qt::CaseInsensitive);
    proxy.setSourceModel(&model);
    QTreeView tree;
    tree.setUniformRowHeights(true);
    tree.setModel(&proxy);
    Frames frames(tree);
    frames.open();
    const Seconds time = frames.timeToFrame([&] {
        proxy.setFilterFixedString(text);
        tree.expandAll();
    });
    require(proxy.rowCount() == 1, "the proxy found another count");
    return time;
}

} // namespace

void benchContainers()
{
    Store small = makeStore(1000, 1000);
    Store large = makeStore(1'000'000, 100'000);
    const auto compare = [&](const std::string& name, const decltype(PanelTrial::work)& work,
                             const Trial& allowance) {
        const PanelTrial ours{large, work};
        const std::vector<Seconds> times = medians(21, {ours, PanelTrial{small, work}, allowance});
        const char* peer = times[2] > 0 ? "1,000 entries, and 2/3 of a walk" : "1,000 elements";
        reportAtMost(name, times[0], peer, times[1] + times[2] / 1.5, 1.5);
        reportAmount(name + ": memory", ours.megabytes(), " MB", 5);
    };
    const Trial nothing = [] { return 0.0; };
    const Trial walk = [&] {
        return timed([&] {
            for (const auto& entry : large.prices)
                keep(entry);
        });
    };
    compare(
        "Unfold a million structs",
        [](Inspector& panel, const Store&) { return panel.expand("items"); }, nothing);
    compare(
        "Jump to the last",
        [](Inspector& panel, const Store& store) {
            return panel.showProperty("items[" + std::to_string(store.items.size() - 1)
                                      + "].count");
        },
        nothing);
    compare(
        "Jump to the end of a map of 100,000",
        [](Inspector& panel, const Store& store) {
            return panel.showProperty("prices[\"" + store.prices.rbegin()->first + "\"]");
        },
        walk);
}

void benchEdits()
{
    benchDrag();
    benchSetter();
}

void benchSearch()
{
    Store store = makeStore(25'000, 0);
    store.items[24'000].label = "the needle";
    const QString text = QStringLiteral("needle");
    QStandardItemModel model;
    fillModel(model, store.items);

    std::vector<Seconds> longestSlices;
    const Trial ours = [&] {
        OpenPanel open({Target::borrow(store)});
        Seconds longest = 0;
        const Seconds time = open.frames.timeToFrame([&] {
            longest = timed([&] { open.panel.setSearchText(text); });
            while (open.panel.isSearching())
                longest = std::max(longest, timed([] { QApplication::processEvents(); }));
        });
        require(open.panel.showProperty("items[24000].label")
                    && !open.panel.showProperty("items[0]"),
                "the search found other rows");
        longestSlices.push_back(longest);
        return time;
    };
    const std::vector<Seconds> times = medians(9, {ours, [&] { return searchProxy(model, text); }});
    reportFaster("Search 100,000 values", times[0], "QSortFilterProxyModel", times[1], 10);
    std::sort(longestSlices.begin(), longestSlices.end());
    reportAmount("A search's longest turn of the event loop",
                 longestSlices[longestSlices.size() / 2] * 1000, " ms", 8);
}

void benchIdle()
{
    Store store = makeStore(100, 0);
    OpenPanel open({Target::borrow(store)});
    open.frames.paintedAfter([&] { open.panel.expandAll(); });
    open.panel.setPollInterval(100);
    const auto idle = [](int milliseconds) {
        QEventLoop loop;
        QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
        loop.exec();
    };
    idle(500);
    const int frames = open.frames.count();
    const std::clock_t start = std::clock();
    const Seconds wall = timed([&] { idle(5000); });
    const Seconds busy = static_cast<Seconds>(std::clock() - start) / CLOCKS_PER_SEC;
    reportAmount("An idle panel that polls at 10 Hz", 100 * busy / wall, "% of a core", 1);
    reportAmount("Its repaints", open.frames.count() - frames, "", 0);
}

} // namespace bench
