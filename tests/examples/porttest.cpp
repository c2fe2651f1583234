// A QtVariantPropertyManager program after its port. The manual's page on that quotes this file.

#include "support/bench.h"

#include <inspeqt/propertybag.h>
#include <inspeqt/runtimetype.h>

#include <QClipboard>
#include <QDate>
#include <QRegularExpression>
#include <QSpinBox>

using namespace inspeqt;

namespace {

/// The program's command, as it was before the port.
class SetValueCommand : public QUndoCommand
{
public:
    SetValueCommand(QVariantMap& task, const QString& name, QVariant value)
        : QUndoCommand(u"Change "_s + name)
        , m_task(task)
        , m_name(name)
        , m_value(std::move(value))
    {
    }
    void redo() override { m_task[m_name].swap(m_value); }
    void undo() override { redo(); }

private:
    QVariantMap& m_task;
    QString m_name;
    QVariant m_value;
};

struct TaskEditor
{
    TaskEditor()
    {
        addProperties();
        addChoices();
        addCode();

        panel.setTargets({bag.target()});
        panel.setUndoStack(&stack);
        panel.setEditHandler([](const EditRequest& request) {
            if (request.phase() != EditPhase::Commit)
                return EditAnswer::done();
            return EditAnswer::done(request.apply());
        });
        QObject::connect(&stack, &QUndoStack::indexChanged, &panel, &Inspector::requestRefresh);
        QCoreApplication::processEvents();
    }

    void valueChanged(const QString& name, const QVariant& value)
    {
        stack.push(new SetValueCommand(task, name, value));
    }

    template <class T>
    void addProperty(PropertyBag& parent, const char* name)
    {
        const QString key = QString::fromUtf8(name);
        parent.add<T>(
            name, [this, key] { return task.value(key).value<T>(); },
            [this, key](const T& value) { valueChanged(key, QVariant::fromValue(value)); });
    }

    void addProperties()
    {
        addProperty<int>(bag, "priority");
        bag.setSpecifier("priority", "ClampMin", "1");
        bag.setSpecifier("priority", "ClampMax", "5");
        bag.setSpecifier("priority", "ToolTip", "1 is the most urgent");

        PropertyBag* effort = bag.addBag("effort");
        addProperty<double>(*effort, "hours");
        effort->setSpecifiers("hours", "Delta = 0.5, Decimals = 1");
        addProperty<bool>(*effort, "billed");

        addProperty<QSize>(bag, "size");
    }

    void addChoices()
    {
        addProperty<int>(bag, "state");
        bag.setOptions("state", [] {
            return std::vector<PropertyOption>{{0, "Open"}, {1, "In progress"}, {2, "Done"}};
        });

        [[maybe_unused]] static const Result once = [] {
            RuntimeEnumBuilder days("TaskDays", "Flags");
            days.enumerator("Monday", 1);
            days.enumerator("Tuesday", 2);
            return days.registerType();
        }();
        addProperty<int>(bag, "days");
        bag.setSpecifiers("days", "Bitmask, BitmaskEnum = TaskDays");
    }

    void addCode()
    {
        const QRegularExpression pattern(QRegularExpression::anchoredPattern(u"[A-Z]+-\\d+"_s));
        bag.add<QString>(
            "code", [this] { return task.value(u"code"_s).toString(); },
            [this, pattern](const QString& code) {
                if (!pattern.match(code).hasMatch())
                    return Result::failure("a code looks like AB-12");
                valueChanged(u"code"_s, code);
                return Result();
            });
    }

    QVariantMap task = {{u"priority"_s, 3},   {u"hours"_s, 2.25},       {u"billed"_s, false},
                        {u"state"_s, 0},      {u"size"_s, QSize(4, 3)}, {u"days"_s, 1},
                        {u"code"_s, u"A-1"_s}};
    QUndoStack stack;
    PropertyBag bag{"Task"};
    Bench bench;
    Inspector& panel = bench.panel;
};

} // namespace

class PortTest : public QObject
{
    Q_OBJECT
private Q_SLOTS:
    void anEditIsTheProgramsOwnCommand()
    {
        TaskEditor e;
        QVERIFY(e.panel.editProperty("priority"));
        Bench::type(u"9"_s);
        QCOMPARE(e.stack.count(), 0);
        Bench::key(Qt::Key_Return);
        QCOMPARE(e.task[u"priority"_s], QVariant(5));
        QCOMPARE(e.stack.count(), 1);
        QVERIFY(dynamic_cast<const SetValueCommand*>(e.stack.command(0)));
        Bench::key(Qt::Key_Z, Qt::ControlModifier);
        QTRY_COMPARE(e.bench.text("priority"), u"3"_s);
        QCOMPARE(e.stack.count(), 1);
        e.bench.enter("priority", u"-4"_s);
        QCOMPARE(e.task[u"priority"_s], QVariant(1));
    }

    void aDragIsOneCommandAndACancelledDragNone()
    {
        TaskEditor e;
        QPoint end = e.bench.dragFrom(e.bench.valuePoint("effort.hours"), {60, 0});
        Bench::key(Qt::Key_Escape);
        e.bench.release(end);
        QCOMPARE(e.stack.count(), 0);
        end = e.bench.dragFrom(e.bench.valuePoint("effort.hours"), {60, 0});
        QCOMPARE(e.task[u"hours"_s], QVariant(2.25));
        e.bench.release(end);
        QVERIFY(e.task[u"hours"_s].toDouble() > 2.25);
        QCOMPARE(e.stack.count(), 1);
    }

    void aSubpropertyGivesTheSlotTheWholeValue()
    {
        TaskEditor e;
        e.bench.enter("size.height", u"7"_s);
        QCOMPARE(e.task[u"size"_s], QVariant(QSize(4, 7)));
        QCOMPARE(e.stack.count(), 1);
        e.bag.setSpecifier("size", "ClampMax", "10");
        e.bench.enter("size.width", u"70"_s);
        QCOMPARE(e.task[u"size"_s], QVariant(QSize(10, 7)));
    }

    void aPasteOnAGroupIsACommandForEachValueOrOneMacro()
    {
        TaskEditor e;
        const auto paste = [&](const QString& text) {
            QGuiApplication::clipboard()->setText(text);
            e.bench.click(e.bench.labelPoint("effort"));
            Bench::key(Qt::Key_V, Qt::ControlModifier);
        };
        paste(u"(hours=1,billed=true)"_s);
        QCOMPARE(e.stack.count(), 2);
        e.panel.setEditHandler([&stack = e.stack](const EditRequest& request) {
            if (request.phase() != EditPhase::Commit)
                return EditAnswer::done();
            stack.beginMacro(QString::fromStdString(request.label()));
            const Result result = request.apply();
            stack.endMacro();
            return EditAnswer::done(result);
        });
        paste(u"(hours=8,billed=false)"_s);
        QCOMPARE(e.stack.count(), 3);
        QCOMPARE(e.stack.command(2)->childCount(), 2);
        QVERIFY(!e.panel.handle("code").setText("wrong"));
        QCOMPARE(e.stack.count(), 4);
        QCOMPARE(e.stack.command(3)->childCount(), 0);
    }

    void singleStepAndDecimals()
    {
        TaskEditor e;
        e.bench.enter("effort.hours", u"1.26"_s);
        QCOMPARE(e.bench.text("effort.hours"), u"1.3"_s);
        QCOMPARE(e.task[u"hours"_s], QVariant(1.26));
        e.bench.enter("effort.hours", u"1"_s);
        QVERIFY(e.panel.editProperty("effort.hours"));
        Bench::key(Qt::Key_Up);
        Bench::key(Qt::Key_Return);
        QCOMPARE(e.task[u"hours"_s], QVariant(1.5));
    }

    void aNewRangeLeavesTheValueAndMustBeInOrder()
    {
        TaskEditor e;
        IQ_VERIFY_OK(e.bag.setSpecifier("priority", "ClampMax", "2"));
        QCOMPARE(e.bench.text("priority"), u"3"_s);
        QVERIFY(!e.bag.setSpecifier("priority", "ClampMin", "10"));
        IQ_VERIFY_OK(e.bag.setSpecifiers("priority", "ClampMin = 10, ClampMax = 20"));
        IQ_COMPARE_TEXT(e.bag.specifiers("priority").value("ClampMin"), "10");
        QCOMPARE(e.stack.count(), 0);
    }

    void enumsAndFlagsStayInts()
    {
        TaskEditor e;
        QCOMPARE(e.bench.text("state"), u"Open"_s);
        e.bench.click(e.bench.valuePoint("state"));
        Bench::clickChoice(u"Done"_s);
        QCOMPARE(e.task[u"state"_s], QVariant(2));
        QCOMPARE(e.bench.text("days"), u"Monday"_s);
        e.bench.click(e.bench.valuePoint("days"));
        Bench::clickChoice(u"Tuesday"_s);
        Bench::key(Qt::Key_Escape);
        QCOMPARE(e.task[u"days"_s], QVariant(3));
        QCOMPARE(e.stack.count(), 2);
    }

    void aSetterStandsInForRegExp()
    {
        TaskEditor e;
        e.bench.enter("code", u"ab"_s);
        QVERIFY(e.bench.error("code").contains(u"looks like AB-12"));
        QCOMPARE(e.stack.count(), 0);
        Bench::key(Qt::Key_Escape);
        e.bench.enter("code", u"XY-7"_s);
        QCOMPARE(e.task[u"code"_s], QVariant(u"XY-7"_s));
        QCOMPARE(e.stack.count(), 1);
    }

    void readOnlyEnabledAndEchoMode()
    {
        TaskEditor e;
        e.bag.setSpecifier("effort", "ReadOnly");
        QVERIFY(!e.panel.editProperty("effort.hours"));
        e.bag.setSpecifier("effort", "ReadOnly", "false");
        QVERIFY(e.panel.editProperty("effort.hours"));
        Bench::key(Qt::Key_Escape);
        e.bag.find<PropertyBag>("effort")->setSpecifier("hours", "EditCondition", "billed");
        QVERIFY(!e.panel.editProperty("effort.hours"));
        e.bag.setSpecifier("code", "PasswordField");
        QVERIFY(!e.bench.text("code").contains(u"A-1"));
    }

    void namesTipsAndTheModifiedMark()
    {
        TaskEditor e;
        QVERIFY(e.bench.row("priority").data(Qt::ToolTipRole).toString().contains(u"most urgent"));
        e.bag.setSpecifier("priority", "DisplayName", "Urgency");
        QCOMPARE(e.bench.row("priority").data().toString(), u"Urgency"_s);
        QVERIFY(!e.panel.handle("priority").differsFromDefault());
        e.bag.setDefault("priority", 2);
        QCoreApplication::processEvents();
        e.bench.click(e.bench.resetPoint("priority"));
        QCOMPARE(e.task[u"priority"_s], QVariant(2));
        QCOMPARE(e.stack.count(), 1);
    }

    void setValueOnAHeldValueMakesNoCommandAndNoSignal()
    {
        TaskEditor e;
        int signalCount = 0;
        connect(&e.panel, &Inspector::propertyChanged, this, [&] { ++signalCount; });
        PropertyBag& bag = e.bag;
        bag.addValue("progress", 0, "ReadOnly, ClampMax = 100");
        bag.setValue("progress", 140);
        QTRY_COMPARE(e.bench.text("progress"), u"140"_s);
        QCOMPARE(e.stack.count() + signalCount, 0);
        bag.setValue("priority", 4);
        QCOMPARE(e.stack.count(), 1);
    }

    void theTreeChangesWhileItIsShown()
    {
        TaskEditor e;
        e.bag.move("code", 0);
        e.bag.remove("size");
        e.bag.setSpecifier("days", "Category", "Plan");
        e.bag.find<PropertyBag>("effort")->setSpecifier("billed", "HeadingToggle");
        QVERIFY(e.panel.expand("effort"));
        QVERIFY(e.panel.isExpanded("effort"));
        QCOMPARE(e.bench.shownLabels().join(u','),
                 u"Task,Code,Priority,Effort,Hours,State,Plan,Days"_s);
        e.bench.enter("priority", u"4"_s);
        e.bag.clear();
        QTRY_COMPARE(e.panel.model()->rowCount(), 0);
        e.stack.undo();
        QCOMPARE(e.task[u"priority"_s], QVariant(3));
    }

    void currentItemChanged()
    {
        TaskEditor e;
        std::string current;
        Inspector& panel = e.panel;
        connect(&panel, &Inspector::currentPropertyChanged, this,
                [&](const std::string& path) { current = path; });
        e.bench.click(e.bench.labelPoint("effort.hours"));
        Bench::key(Qt::Key_Down);
        IQ_COMPARE_TEXT(current, "effort.billed");
        IQ_COMPARE_TEXT(panel.currentProperty(), current);
    }

    void aFactorysWidgetIsKept()
    {
        TaskEditor e;
        Inspector& panel = e.panel;
        PropertyBag& bag = e.bag;
        panel.editors().addNamed("Spin", [](EditorCell& cell) {
            cell.addWidget([](const EditorContext& row) {
                auto* box = new QSpinBox;
                const auto show = [box, row] {
                    const QSignalBlocker blocker(box);
                    box->setValue(row.handle().value<int>().value_or(0));
                };
                show();
                row.onRefresh(box, show);
                QObject::connect(box, &QSpinBox::valueChanged, box,
                                 [row](int value) { row.report(row.handle().setValue(value)); });
                return box;
            });
        });
        bag.setSpecifier("priority", "Editor", "Spin");
        QTRY_VERIFY(panel.findChild<QSpinBox*>());
        QTest::keyClick(panel.findChild<QSpinBox*>(), Qt::Key_Up);
        QCOMPARE(e.task[u"priority"_s], QVariant(4));
        QCOMPARE(e.stack.count(), 1);
        e.stack.undo();
        QTRY_COMPARE(panel.findChild<QSpinBox*>()->value(), 3);
    }

    void everyTypeOfTheManagerHasARow()
    {
        TaskEditor e;
        e.bag.clear();
        int count = 0;
        const auto add = [&]<class... T>() {
            (e.addProperty<T>(e.bag, ('p' + std::to_string(count++)).c_str()), ...);
        };
        add.operator()<QString, QDate, QTime, QDateTime, QKeySequence, QChar, QLocale, QPoint,
                       QPointF, QSizeF, QRect, QRectF, QColor, QSizePolicy, QFont, QCursor>();
        for (int i = 0; i < count; ++i) {
            const std::string path = 'p' + std::to_string(i);
            QVERIFY2(e.bench.row(path).isValid(), path.c_str());
            QVERIFY2(!e.panel.handle(path).isReadOnly(), path.c_str());
        }
    }
};

IQ_TEST_CLASS(PortTest);
#include "porttest.moc"
