#include "app/windowfixture.h"

#include <QPlainTextEdit>

class ConsoleTest : public WindowFixture
{
    Q_OBJECT

    QLineEdit* input() const { return m_window->findChild<QLineEdit*>(u"consoleInput"_s); }
    QString lastLine() const
    {
        return m_window->findChild<QPlainTextEdit*>(u"consoleLog"_s)
            ->toPlainText()
            .section(u'\n', -1);
    }

    void write(const QString& script) const
    {
        if (!input()->isVisible())
            press(Qt::CTRL | Qt::Key_J);
        QVERIFY(input()->hasFocus());
        QTest::keyClicks(input(), script);
    }

    void run(const QString& script) const
    {
        write(script);
        press(Qt::Key_Return);
    }

private Q_SLOTS:
    void aScriptShowsItsValueAndIsOneUndoStep()
    {
        run(u"sunIntensity = sunIntensity / 2 + 1; seed = 5; sunIntensity"_s);
        QCOMPARE(lastLine(), u"31");
        QVERIFY(m_window->isWindowModified());
        press(QKeySequence::Undo);
        QCOMPARE(text("sunIntensity") + ' ' + text("seed"), "60 18082433625958885247");
    }

    void aScriptThatFailsSaysWhereAndChangesNothing()
    {
        run(u"seed = 5; moon"_s);
        QVERIFY2(lastLine().contains(u"column 11"), qPrintable(lastLine()));
        QVERIFY(!m_window->isWindowModified());
    }

    void resultsStayText()
    {
        run(u"\"<b>bold</b>\""_s);
        QCOMPARE(lastLine(), u"<b>bold</b>");
    }

    void itRunsOnTheTabInFront()
    {
        openText(u"a.json"_s, "{\"size\": 3}");
        input()->setFocus();
        run(u"size * 2"_s);
        QCOMPARE(lastLine(), u"6");
        openText(u"items.csv"_s, "---,damage\nsword,12\n");
        input()->setFocus();
        run(u"this[\"sword\"].damage += 1"_s);
        QCOMPARE(text("[\"sword\"].damage"), "13");
        QVERIFY(m_window->isWindowModified());
    }

    void theArrowsRecallScriptsInTheNextWindowToo()
    {
        run(u"1"_s);
        run(u"2"_s);
        press(Qt::CTRL | Qt::Key_Q);
        startWindow();
        input()->setFocus();
        write(u"draft"_s);
        for (const auto& [key, expected] : {std::pair(Qt::Key_Up, u"2"_s),
                                            {Qt::Key_Up, u"1"_s},
                                            {Qt::Key_Up, u"1"_s},
                                            {Qt::Key_Down, u"2"_s},
                                            {Qt::Key_Down, u"draft"_s}}) {
            press(key);
            QCOMPARE(input()->text(), expected);
        }
    }

    void tabCompletesAtTheCursor()
    {
        write(u"roads[0].wid + 1"_s);
        input()->setCursorPosition(12);
        press(Qt::Key_Tab);
        QCOMPARE(input()->text(), u"roads[0].width + 1");
    }

    void severalCompletionsAreListedAndNarrowed()
    {
        write(u"su"_s);
        press(Qt::Key_Tab);
        QCOMPARE(input()->text(), u"sun");
        auto* list = qobject_cast<QAbstractItemView*>(QApplication::activePopupWidget());
        QVERIFY(list);
        QCOMPARE(list->model()->rowCount(), 3);
        QTest::keyClicks(list, u"c"_s);
        QCOMPARE(list->model()->rowCount(), 1);
        QTest::keyClick(list, Qt::Key_Return);
        QCOMPARE(input()->text(), u"sunColor");
    }
};

IQ_TEST_CLASS(ConsoleTest);
#include "consoletest.moc"
