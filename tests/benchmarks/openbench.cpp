// From making a panel to its first frame, and the frames that follow.

#include "designerpeer.h"
#include "frames.h"
#include "heap.h"
#include "lazypeer.h"

#include <inspeqt/inspector.h>

#include <QApplication>
#include <QPushButton>
#include <QScrollBar>
#include <QtDesigner/QDesignerPropertyEditorInterface>

using namespace inspeqt;

namespace bench {
namespace {

/// Reals, integers, bools and strings in turn, twenty to a category.
std::vector<WideProperty> wideProperties(int count)
{
    std::vector<WideProperty> properties;
    for (int i = 0; i < count; ++i) {
        const QVariant values[] = {i * 0.25, i, i % 8 == 2, QStringLiteral("text %1").arg(i)};
        properties.push_back({QStringLiteral("property%1").arg(i),
                              QStringLiteral("Group %1").arg(i / 20), values[i % 4]});
    }
    return properties;
}

const Type& wideType(int count)
{
    RuntimeStructBuilder builder("Wide");
    for (const WideProperty& property : wideProperties(count)) {
        const int id = property.value.typeId();
        const Type& type = id == QMetaType::Double ? typeOf<double>()
            : id == QMetaType::Int                 ? typeOf<int>()
            : id == QMetaType::Bool                ? typeOf<bool>()
                                                   : typeOf<std::string>();
        builder.field(property.name.toStdString(), type)
            .specifier("Category", property.category.toStdString())
            .defaultText(property.value.toString().toStdString());
    }
    require(static_cast<bool>(builder.build()), "the wide type was not built");
    return builder.type();
}

Seconds openPanel(const Target& target, std::string_view lastPath)
{
    std::optional<Inspector> panel;
    const Seconds time = timeOpening([&]() -> QWidget& {
        panel.emplace().setTargets({target});
        return *panel;
    });
    require(panel->showProperty(lastPath), "the panel lacks a row");
    return time;
}

Seconds openDesigner(QWidget* widget, int fewestRows)
{
    // It is never deleted: Designer then reads freed memory when it makes a later one.
    QDesignerPropertyEditorInterface* editor = nullptr;
    const Seconds time = timeOpening([&]() -> QWidget& {
        editor = Designer::instance().makeEditor();
        editor->setObject(widget);
        return *editor;
    });
    const QAbstractItemModel& model = *Frames(*editor).tree().model();
    int rows = 0;
    for (int group = 0; group < model.rowCount(); ++group)
        rows += model.rowCount(model.index(group, 0));
    require(rows >= fewestRows, "Designer shows " + std::to_string(rows) + " rows");
    editor->setObject(nullptr);
    editor->close();
    return time;
}

/// A bag of closures over the members of a wide struct. Each `round` gives it other specifiers, so
/// that it finds no description that an earlier bag has left.
PropertyBag bagOver(ObjectRef object, int round)
{
    PropertyBag bag("Wide");
    for (const Property& property : object.type()->properties()) {
        const auto set = [&property, object](ObjectRef value) {
            property.setValueInContainer(object, Value::copyOf(value));
            return Result();
        };
        bag.add(
            property.name(), property.type(),
            [&property, object] { return property.getValueInContainer(object); }, set,
            "Category = \"" + property.category() + "\", Round = " + std::to_string(round));
    }
    return bag;
}

void benchBags(ObjectRef wide, const Trial& openStruct)
{
    // This comes first, or it would free what the wide bags have left, and take the credit.
    const HeapUse use = heapUseOf([] {
        std::vector<PropertyBag> bags(2000);
        for (std::size_t i = 0; i < bags.size(); ++i) {
            for (int k = 0; k < 30; ++k)
                bags[i].addValue('p' + std::to_string(i) + '_' + std::to_string(k), k);
            require(!EditSession({bags[i].target()}).handle("").text().empty(), "a bag is empty");
        }
    });
    reportAmount("Left by 2000 bags of 30 properties, all different", use.keptKilobytes, "KB",
                 2000);

    int round = 0;
    const Trial openBag = [&] { return openPanel(bagOver(wide, ++round).target(), "property999"); };
    const std::vector<Seconds> times = medians(41, {openBag, openStruct});
    reportAtMost("Open a new bag of 1000 properties", times[0], "a struct", times[1], 1.5);
}

void changeEveryValue(ObjectRef object, int round)
{
    for (const Property& property : object.type()->properties()) {
        if (auto* real = property.containerPtrToValuePtr<double>(object))
            *real += 1.5;
        else if (auto* integer = property.containerPtrToValuePtr<int>(object))
            ++*integer;
        else if (auto* flag = property.containerPtrToValuePtr<bool>(object))
            *flag = !*flag;
        else
            *property.containerPtrToValuePtr<std::string>(object) =
                "text " + std::to_string(-round);
    }
}

} // namespace

void benchOpening()
{
    for (const int count : {100, 1000, 10'000}) {
        Value object(wideType(count));
        const Target target = Target::borrow(object.ref());
        const std::string work = "Open " + std::to_string(count) + " properties";
        const Trial ours = [&] {
            return openPanel(target, "property" + std::to_string(count - 1));
        };
        const std::vector<Seconds> times =
            medians(41, {ours, openEmptyTree, [&] { return openLazyTree(count); }});
        reportCalibration("A lazy model of " + std::to_string(count) + " rows, with no reflection",
                          times[2], "an empty QTreeView", times[1]);
        reportAtMost(work, times[0], "an empty QTreeView", times[1], 3.5);
        if (count == 1000) {
            QWidget* wide = Designer::instance().makeWide(wideProperties(count));
            const std::vector<Seconds> pair =
                medians(7, {ours, [&] { return openDesigner(wide, count); }});
            reportFaster(work, pair[0], "Designer", pair[1], 30);
            benchBags(object.ref(), ours);
        }
    }
}

void benchWidgets()
{
    QPushButton* const buttons[] = {
        new QPushButton(QStringLiteral("OK"), Designer::instance().form()),
        new QPushButton(QStringLiteral("Cancel"), Designer::instance().form())};
    buttons[0]->setObjectName("ok");
    buttons[1]->setObjectName("cancel");
    buttons[1]->setGeometry(120, 40, 90, 28);
    const std::vector<Seconds> opening =
        medians(21,
                {[&] { return openPanel(Target::borrow(*buttons[0]), "flat"); },
                 [&] { return openDesigner(buttons[0], 40); }});
    reportFaster("Open a QPushButton", opening[0], "Designer", opening[1], 4);

    Inspector panel;
    panel.setObject(buttons[0]);
    Frames ours(panel);
    ours.open();
    const std::unique_ptr<QDesignerPropertyEditorInterface> editor(
        Designer::instance().makeEditor());
    editor->setObject(buttons[0]);
    Frames theirs(*editor);
    theirs.open();
    int next = 0;
    const std::vector<Seconds> switching =
        medians(41,
                {[&] { return ours.timeToFrame([&] { panel.setObject(buttons[next ^= 1]); }); },
                 [&] { return theirs.timeToFrame([&] { editor->setObject(buttons[next]); }); }});
    reportFaster("Switch to another button", switching[0], "Designer", switching[1], 2);
}

void benchFrames()
{
    Value object(wideType(1000));
    Inspector panel;
    panel.setTargets({Target::borrow(object.ref())});
    Frames frames(panel);
    frames.open();
    QScrollBar* bar = frames.tree().verticalScrollBar();
    const Trial scroll = [&] {
        const int notch = QApplication::wheelScrollLines() * bar->singleStep();
        return frames.timeToFrame([&] { bar->setValue(bar->value() + notch); });
    };
    int round = 0;
    const Trial refresh = [&] {
        changeEveryValue(object.ref(), ++round);
        return frames.timeToFrame([&] { panel.refresh(); });
    };
    const std::vector<Seconds> times = medians(101, {scroll, refresh, openEmptyTree});
    const std::string peer = "opening an empty QTreeView";
    reportAtMost("A scroll step", times[0], peer, times[2], 1);
    reportAtMost("A refresh, every value changed", times[1], peer, times[2], 1);
}

} // namespace bench
