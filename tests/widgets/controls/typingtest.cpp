#include "support/bench.h"
#include "support/types/subjects.h"

#include <QClipboard>
#include <QScrollBar>
#include <QShortcut>
#include <QSignalSpy>

using namespace inspeqt;
using namespace subjects;

class TypingTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void theWheelScrollsAndChangesNothing()
    {
        Poster poster;
        poster.turns.assign(50, Direction::Stop);
        poster.counts.assign(50, 5);
        Bench bench(poster);
        bench.panel.expandAll();
        const QPoint point = bench.valuePoint("turns[3]");
        QWidget* viewport = bench.view().viewport();
        for (int i = 0; i < 60; ++i) {
            QWheelEvent wheel(point, viewport->mapToGlobal(point), {}, {0, -120}, {}, {},
                              Qt::NoScrollPhase, false);
            QCoreApplication::sendEvent(viewport, &wheel);
        }
        QCOMPARE(bench.view().verticalScrollBar()->value(),
                 bench.view().verticalScrollBar()->maximum());
        QVERIFY(bench.view().verticalScrollBar()->value() > 0);
        QCOMPARE(poster.turns, std::vector(50, Direction::Stop));
        QCOMPARE(poster.counts, std::vector(50, 5));
        QCOMPARE(bench.stack().count(), 0);
    }

    void theSetterHearsOnlyOfTheFinishedNumber()
    {
        Numbers n;
        Bench bench(n);
        bench.enter("speed", u"250"_s);
        QCOMPARE(n.calls, std::vector<double>{250});
    }

    void aRefusalIsShownAtTheRow()
    {
        Numbers n;
        Bench bench(n);
        const int height = bench.view().visualRect(bench.row("rate")).height();
        bench.enter("rate", u"500"_s);
        QCOMPARE(bench.text("rate"), u"10"_s);
        QVERIFY(!bench.error("rate").isEmpty());
        QVERIFY(bench.view().visualRect(bench.row("rate")).height() > height);
        QCOMPARE(bench.stack().count(), 0);
        bench.enter("rate", u"50"_s);
        QVERIFY(bench.error("rate").isEmpty());
        QCOMPARE(bench.view().visualRect(bench.row("rate")).height(), height);
    }

    void aRefusalOnTheLowestRowIsScrolledIntoView()
    {
        Rig rig;
        rig.ids.resize(60);
        Bench bench(rig);
        QVERIFY(bench.panel.showProperty("ids[0]"));
        const int height = bench.view().viewport()->height();
        const QString lowest =
            bench.view().indexAt({0, height - 1}).data(Inspector::PathRole).toString();
        bench.enter(lowest.toStdString(), u"oops"_s);
        QVERIFY(!bench.view().currentIndex().data(Inspector::ErrorRole).toString().isEmpty());
        QVERIFY(bench.view().visualRect(bench.view().currentIndex()).bottom() <= height);
    }

    void textThatDoesNotParseStaysForCorrection()
    {
        Numbers n;
        Bench bench(n);
        bench.enter("length", u"12 kg"_s);
        QCOMPARE(Bench::field()->text(), u"12 kg"_s);
        QVERIFY(bench.error("length").contains(u"kg"_s));
        QVERIFY(!bench.panel.commitPendingEdit());

        bench.enter("level", u"3"_s);
        QVERIFY(bench.panel.editProperty("length"));
        QCOMPARE(Bench::field()->text(), u"12 kg"_s);
        Bench::key(Qt::Key_Escape);
        QVERIFY(bench.error("length").isEmpty());
        QCOMPARE(n.length, 10.0);
    }

    void theHostCanFlushAPendingEdit()
    {
        Form form;
        Bench bench(form);
        QVERIFY(bench.panel.editProperty("title"));
        Bench::type(u"new"_s);
        IQ_COMPARE_TEXT(form.title, "old");
        QVERIFY(bench.panel.commitPendingEdit());
        IQ_COMPARE_TEXT(form.title, "new");
    }

    void aNewSelectionCommitsToTheOldOne()
    {
        Form a;
        Form b;
        Bench bench(a);
        QVERIFY(bench.panel.editProperty("title"));
        Bench::type(u"new"_s);
        bench.select(b);
        IQ_COMPARE_TEXT(a.title, "new");
        IQ_COMPARE_TEXT(b.title, "old");
    }

    void showingAnotherRowCommits()
    {
        Form form;
        Bench bench(form);
        QVERIFY(bench.panel.editProperty("x"));
        Bench::type(u"7"_s);
        QVERIFY(bench.panel.showProperty("z"));
        QCOMPARE(form.x, 7);
        QVERIFY(!Bench::field());
    }

    void aRefreshLeavesTheOpenFieldAlone()
    {
        Form form;
        Bench bench(form);
        QVERIFY(bench.panel.editProperty("title"));
        Bench::type(u"abc"_s);
        Bench::key(Qt::Key_Left);
        const QLineEdit* field = Bench::field();
        form.title = "other";
        bench.panel.refresh();
        QCOMPARE(Bench::field(), field);
        QCOMPARE(field->text(), u"abc"_s);
        QCOMPARE(field->cursorPosition(), 2);
    }

    void enterConfirmsACompositionBeforeItCommits()
    {
        Form form;
        Bench bench(form);
        QVERIFY(bench.panel.editProperty("note"));
        QInputMethodEvent composing(u"にほん"_s, {});
        QCoreApplication::sendEvent(Bench::field(), &composing);
        Bench::key(Qt::Key_Return);
        QVERIFY(Bench::field());
        QInputMethodEvent confirmed;
        confirmed.setCommitString(u"日本"_s);
        QCoreApplication::sendEvent(Bench::field(), &confirmed);
        QCOMPARE(Bench::field()->text(), u"日本"_s);
        QVERIFY(form.note.isEmpty());
        Bench::key(Qt::Key_Return);
        QCOMPARE(form.note, u"日本"_s);
    }

    void tabPassesOverReadOnlyRowsAndTheHostsShortcut()
    {
        Form form;
        Bench bench(form);
        const QShortcut shortcut(Qt::Key_Tab, &bench.panel);
        const QSignalSpy fired(&shortcut, &QShortcut::activated);
        QVERIFY(bench.panel.editProperty("x"));
        Bench::type(u"7"_s);
        Bench::key(Qt::Key_Tab);
        QCOMPARE(form.x, 7);
        QCOMPARE(Bench::field()->selectedText(), u"3"_s);
        Bench::key(Qt::Key_Backtab, Qt::ShiftModifier);
        QCOMPARE(Bench::field()->selectedText(), u"7"_s);

        Bench::key(Qt::Key_Tab);
        Bench::key(Qt::Key_Tab);
        Bench::key(Qt::Key_Space);
        QVERIFY(form.isOn);
        Bench::key(Qt::Key_Tab);
        QCOMPARE(Bench::field()->selectedText(), u"old"_s);
        QCOMPARE(fired.count(), 0);
    }

    void aCheckBoxActsOnTheFirstClickAndOnTyping()
    {
        Form form;
        Bench bench(form);
        bench.click(bench.valuePoint("isOn", 0.02));
        QVERIFY(form.isOn);
        bench.enter("isOn", u"false"_s);
        QVERIFY(!form.isOn);
        bench.enter("isOn", u"true"_s);
        QVERIFY(form.isOn);
    }

    void typingOnARowStartsAnEdit()
    {
        Form form;
        Bench bench(form);
        bench.click(bench.labelPoint("y"));
        Bench::key(Qt::Key_Down);
        Bench::type(u"42"_s);
        Bench::key(Qt::Key_Return);
        QCOMPARE(form.z, 42);
    }

    void undoInAnUntouchedFieldReachesTheDocument()
    {
        Form form;
        Bench bench(form);
        bench.enter("x", u"7"_s);
        QVERIFY(bench.panel.editProperty("z"));
        Bench::key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(form.x, 1);
    }

    void editingKeepsEveryByteThatWasNotTouched()
    {
        Form form;
        const std::string odd = "\xEF\xBB\xBF"
                                "a\r\nb\xFF\xC2\xA0"
            + std::string(40000, 'x');
        form.title = odd;
        Bench bench(form);
        QVERIFY(bench.panel.editProperty("title"));
        Bench::key(Qt::Key_End);
        Bench::type(u"!"_s);
        Bench::key(Qt::Key_Return);
        QVERIFY(form.title == odd + '!');
    }

    void anOptionalStringTakesAnyText()
    {
        Form form;
        Bench bench(form);
        bench.enter("nickname", u"None"_s);
        QVERIFY(form.nickname == "None");
        bench.enter("nickname", u"\"Al\""_s);
        QVERIFY(form.nickname == "\"Al\"");
    }

    void aPasswordIsNeverShownCopiedOrFound()
    {
        Form form;
        Bench bench(form);
        bench.enter("login.secret", u"swordfish"_s);
        IQ_COMPARE_TEXT(form.login.secret, "swordfish");
        QString seen = bench.stack().undoText();
        for (const char* path : {"login.secret", "login"}) {
            const QModelIndex row = bench.row(path);
            for (int role = 0; role <= Qt::AccessibleDescriptionRole; ++role)
                seen += row.data(role).toString() + row.siblingAtColumn(1).data(role).toString();
            Bench::key(Qt::Key_C, Qt::ControlModifier);
            seen += QGuiApplication::clipboard()->text();
        }
        QCOMPARE(QGuiApplication::clipboard()->text(), u"(user=\"ada\")"_s);
        QVERIFY2(!seen.contains(u"sword"_s), qPrintable(seen));
        QVERIFY(bench.panel.editProperty("login.secret"));
        QCOMPARE(Bench::field()->echoMode(), QLineEdit::Password);
        bench.panel.setSearchText(u"sword"_s);
        QTRY_VERIFY(!bench.panel.isSearching());
        QCOMPARE(bench.labels(), QStringList());
    }
};

IQ_TEST_CLASS(TypingTest);

#include "typingtest.moc"
