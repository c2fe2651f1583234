#include "app/windowfixture.h"

#include <inspeqt/tableeditor.h>

#include <QInputDialog>
#include <QJsonDocument>
#include <QJsonValue>

class WindowTest : public WindowFixture
{
    Q_OBJECT

private Q_SLOTS:
    void undoAndRedoMoveTheModifiedMark()
    {
        enter("sunIntensity", u"25"_s);
        QCOMPARE(level().sunIntensity, 25.0F);
        QVERIFY(m_window->isWindowModified());
        press(QKeySequence::Undo);
        QCOMPARE(level().sunIntensity, 60.0F);
        QVERIFY(!m_window->isWindowModified());
        press(QKeySequence::Redo);
        QCOMPARE(level().sunIntensity, 25.0F);
        QVERIFY(m_window->isWindowModified());
    }

    void savingCommitsTheTextBeingTyped()
    {
        type("name", u"New Quay"_s);
        press(QKeySequence::Save);
        QCOMPARE(contentsOf(path()), sampleText().replace("Old Harbour", "New Quay"));
        QVERIFY(!m_window->isWindowModified());
    }

    void textThatIsRefusedStopsTheSave()
    {
        enter("name", u"New Quay"_s);
        type("sunIntensity", u"bright"_s);
        press(QKeySequence::Save);
        QCOMPARE(contentsOf(path()), sampleText());
        QVERIFY(m_window->isWindowModified());
    }

    void aFailedSaveKeepsTheEdits()
    {
        enter("name", u"New Quay"_s);
        QVERIFY(QFile::remove(path()) && QDir().mkdir(path()));
        answer(QMessageBox::Ok, u"was not saved"_s);
        press(QKeySequence::Save);
        IQ_COMPARE_TEXT(level().name, "New Quay");
        QVERIFY(m_window->isWindowModified());
    }

    void closingAsksAboutUnsavedChanges()
    {
        type("name", u"New Quay"_s);
        answer(QMessageBox::Cancel, u"level.json"_s);
        press(Qt::CTRL | Qt::Key_Q);
        QVERIFY(m_window->isVisible());
        QCOMPARE(contentsOf(path()), sampleText());
        answer(QMessageBox::Save, u"level.json"_s);
        press(Qt::CTRL | Qt::Key_Q);
        QVERIFY(!m_window->isVisible());
        QVERIFY(contentsOf(path()).contains("New Quay"));
    }

    void discardingLeavesTheFile()
    {
        enter("name", u"New Quay"_s);
        answer(QMessageBox::Discard, u"level.json"_s);
        press(Qt::CTRL | Qt::Key_W);
        QVERIFY(!m_window->currentView());
        press(QKeySequence::Save);
        QCOMPARE(contentsOf(path()), sampleText());
    }

    void aNewDocumentAsksWhereToBeSaved()
    {
        whenAsked<QInputDialog>([](QInputDialog& dialog) {
            auto* types = dialog.findChild<QListView*>();
            QTest::keyClicks(types, u"harbour::Road"_s);
            QTest::keyClick(&dialog, Qt::Key_Return);
        });
        press(QKeySequence::New);
        enter("width", u"9"_s);
        answerWithFile(path(u"road"_s));
        press(QKeySequence::Save);
        QVERIFY(contentsOf(path(u"road.json"_s)).contains("\"width\": 9"));
        QVERIFY(m_window->windowTitle().startsWith(u"road.json"));
    }

    void saveAsLeavesTheOldFile()
    {
        enter("name", u"New Quay"_s);
        answerWithFile(path(u"b.json"_s));
        press(Qt::CTRL | Qt::SHIFT | Qt::Key_S);
        QCOMPARE(contentsOf(path()), sampleText());
        QVERIFY(contentsOf(path(u"b.json"_s)).contains("New Quay"));
    }

    void eachFileHasOneTabAndItsOwnHistory()
    {
        enter("name", u"First"_s);
        writeFile(path(u"b.json"_s), sampleText());
        answerWithFile(path(u"b.json"_s));
        press(QKeySequence::Open);
        press(QKeySequence::Undo);
        IQ_COMPARE_TEXT(level().name, "Old Harbour");
        IQ_VERIFY_OK(m_window->open(path(u"./level.json"_s)));
        QCOMPARE(m_window->views().size(), std::size_t{2});
        IQ_COMPARE_TEXT(level().name, "First");
    }

    void theNextWindowKnowsRecentFilesAndTheTheme()
    {
        choose({u"View"_s, u"Dark"_s});
        applyTheme(Theme::Light);
        startWindow();
        QVERIFY(currentTheme() == Theme::Dark);
        choose({u"File"_s, u"Open Recent"_s, QDir::toNativeSeparators(path())});
        QVERIFY(m_window->currentView());
        IQ_COMPARE_TEXT(level().name, "Old Harbour");
    }

    void aShortcutFiltersByCategory()
    {
        press(Qt::CTRL | Qt::Key_2);
        QCOMPARE(panel().categoryFilter(), QStringList{u"Sun"_s});
        press(Qt::CTRL | Qt::Key_0);
        QVERIFY(panel().categoryFilter().isEmpty());
    }

    void aProblemLeadsToItsRow()
    {
        writeFile(path(u"a.json"_s), "{\"$type\": \"Level\", \"waves\": [{}, {\"a: b\": 1}]}");
        IQ_VERIFY_OK(m_window->open(path(u"a.json"_s)));
        auto* problems = m_window->currentView()->findChild<QListView*>(u"problems"_s);
        QCOMPARE(problems->model()->rowCount(), 1);
        const QPoint row = problems->visualRect(problems->model()->index(0, 0)).center();
        QTest::mouseClick(problems->viewport(), Qt::LeftButton, {}, row);
        IQ_COMPARE_TEXT(panel().currentProperty(), "waves[1]");
    }

    void aFileThatCannotBeReadIsNeverOverwritten()
    {
        const QByteArray broken = "{\n  \"seed\" 1}";
        writeFile(path(u"a.json"_s), broken);
        IQ_VERIFY_FAILS(m_window->open(path(u"a.json"_s)), "line 2, column 10");
        QVERIFY(problems().contains(u"line 2, column 10"));
        press(QKeySequence::Save);
        QCOMPARE(contentsOf(path(u"a.json"_s)), broken);

        writeFile(path(u"a.json"_s), sampleText());
        IQ_AWAIT(m_window->currentView()->document().isOpen());
        IQ_COMPARE_TEXT(level().name, "Old Harbour");
    }

    void commentsSurviveASave()
    {
        openText(u"a.json"_s, "// mine\n" + sampleText());
        enter("name", u"New Quay"_s);
        press(QKeySequence::Save);
        QCOMPARE(contentsOf(path(u"a.json"_s)),
                 "// mine\n" + sampleText().replace("Old Harbour", "New Quay"));
    }

    void aValueThatDoesNotFitIsListedUntilItIsMended()
    {
        openText(u"a.json"_s, "{\"$type\": \"Level\", \"seed\": [], \"name\": 1}");
        QVERIFY2(problems().contains(u"seed: ") && problems().contains(u"name: "),
                 qPrintable(problems()));
        const QAbstractItemModel& rows = *panel().model();
        const QModelIndex row = rows.match(rows.index(0, 0), inspeqt::Inspector::PathRole,
                                           u"name"_s, 1, Qt::MatchExactly | Qt::MatchRecursive)
                                    .value(0);
        QVERIFY(row.data(inspeqt::Inspector::ErrorRole).toString().contains(u"expected a string"));
        enter("name", u"Quay"_s);
        IQ_AWAIT(!problems().contains(u"name: "));
        press(QKeySequence::Save);
        QCOMPARE(contentsOf(path(u"a.json"_s)),
                 "{\"$type\": \"Level\", \"seed\": [], \"name\": \"Quay\"}");
    }

    void anyJsonFileIsEditedInPlace()
    {
        openText(u"a.json"_s, "{ \"scale\": 1.0, /* px */ \"size\": 12, }");
        enter("size", u"14"_s);
        press(QKeySequence::Save);
        QCOMPARE(contentsOf(path(u"a.json"_s)), "{ \"scale\": 1.0, /* px */ \"size\": 14, }");
    }

    void aSchemasProblemsFollowTheEdits()
    {
        writeFile(path(u"s.json"_s), "{\"properties\": {\"size\": {\"minimum\": 1}}}");
        openText(u"a.json"_s, "{\"$schema\": \"s.json\", \"size\": -3}");
        QVERIFY(problems().startsWith(u"size: "));
        enter("size", u"14"_s);
        IQ_AWAIT(problems().isEmpty());
        press(QKeySequence::Undo);
        IQ_AWAIT(problems().startsWith(u"size: "));
    }

    void aSchemaIsChosenLaterAndThenWatched()
    {
        openText(u"a.json"_s, "{\"size\": 3}");
        enter("size", u"14"_s);
        writeFile(path(u"s.json"_s), "{\"properties\": {\"size\": {\"maximum\": 9}}}");
        answerWithFile(path(u"s.json"_s));
        choose({u"File"_s, u"Use Schema"_s});
        QVERIFY(problems().startsWith(u"size: "));
        writeFile(path(u"s.json"_s), "{\"properties\": {\"size\": {\"maximum\": 99}}}");
        IQ_AWAIT(problems().isEmpty());
        QCOMPARE(text("size"), "14");
        press(QKeySequence::Undo);
        QCOMPARE(text("size"), "3");
    }

    void aFileIsReopenedInItsEncoding()
    {
        writeFile(path(u"a.json"_s), "{\"name\": \"Caf\xE9\"}");
        IQ_VERIFY_FAILS(m_window->open(path(u"a.json"_s)), "--encoding");
        whenAsked<QInputDialog>([](QInputDialog& dialog) {
            dialog.setTextValue(u"ISO-8859-1"_s);
            dialog.accept();
        });
        choose({u"File"_s, u"Reopen with Encoding"_s});
        QCOMPARE(text("name"), "Café");
    }

    void aTablesGridAndPanelShareOneHistory()
    {
        openText(u"items.csv"_s, "---,damage,code\r\nsword,12,007\r\nbow,8,1.50\r\n");
        inspeqt::TableEditor& grid = *m_window->currentView()->editor().grid();
        activate();
        QVERIFY(grid.editCell("[\"bow\"].damage"));
        QTest::keyClicks(QApplication::focusWidget(), u"9"_s);
        press(QKeySequence::Save);
        QCOMPARE(contentsOf(path(u"items.csv"_s)),
                 "---,damage,code\r\nsword,12,007\r\nbow,9,1.50\r\n");

        grid.selectRows({0, 1});
        enter("damage", u"20"_s);
        QCOMPARE(text("[\"sword\"].damage") + text("[\"bow\"].damage"), "2020");
        press(QKeySequence::Undo);
        QCOMPARE(text("[\"sword\"].damage") + text("[\"bow\"].damage"), "129");
        QVERIFY(!m_window->isWindowModified());
    }

    void aBadCellLeadsToItself()
    {
        ReadOptions options;
        options.type = u"SpawnWave"_s;
        openText(u"waves.csv"_s, "---,Creature,Count\ndusk,Bat,3\ndawn,Gull,many\n", options);
        auto* list = m_window->currentView()->findChild<QListView*>(u"problems"_s);
        QCOMPARE(list->model()->rowCount(), 1);
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {},
                          list->visualRect(list->model()->index(0, 0)).center());
        IQ_COMPARE_TEXT(m_window->currentView()->editor().grid()->currentCell(),
                        "[\"dawn\"].count");
    }

    void saveAsConvertsATable()
    {
        openText(u"items.csv"_s, "---,damage\nsword,12\n");
        answerWithFile(path(u"items.json"_s));
        press(Qt::CTRL | Qt::SHIFT | Qt::Key_S);
        const QJsonValue row = QJsonDocument::fromJson(contentsOf(path(u"items.json"_s)))[0];
        QCOMPARE(row[u"Name"].toString(), u"sword");
        QCOMPARE(row[u"damage"].toInt(), 12);
    }

    void aConversionThatChangesValuesIsAskedAbout()
    {
        ReadOptions options;
        options.isTable = true;
        openText(u"items.json"_s, "[{\"Name\": \"sword\", \"code\": \"12\"}]", options);
        for (const auto button : {QMessageBox::Cancel, QMessageBox::Save}) {
            answerWithFile(path(u"items.csv"_s));
            answer(button, u"some values would change"_s);
            press(Qt::CTRL | Qt::SHIFT | Qt::Key_S);
            QCOMPARE(QFile::exists(path(u"items.csv"_s)), button == QMessageBox::Save);
        }
        QCOMPARE(contentsOf(path(u"items.csv"_s)), "---,code\nsword,12\n");
    }

    void aGuardedCellIsNamedWithoutAQuestion()
    {
        openText(u"items.csv"_s, "---,text\nsword,x\n");
        IQ_VERIFY_OK(
            m_window->currentView()->editor().root().entry("sword").member("text").setText("=1"));
        press(QKeySequence::Save);
        QCOMPARE(contentsOf(path(u"items.csv"_s)), "---,text\nsword,'=1\n");
        QVERIFY2(notices().contains(u"[\"sword\"].text"), qPrintable(notices()));
    }

    void aTablesSchemaProblemLeadsToItsCell()
    {
        writeFile(path(u"s.json"_s), "{\"items\": {\"properties\": {\"Xp\": {\"maximum\": 99}}}}");
        ReadOptions options;
        options.schema = path(u"s.json"_s);
        openText(u"trees.csv"_s, "---,Level,Xp\noak,1,37\nyew,60,175\n", options);
        IQ_AWAIT(problems().startsWith(u"[\"yew\"].Xp: "));
        const auto* list = m_window->currentView()->findChild<QListView*>(u"problems"_s);
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {},
                          list->visualRect(list->model()->index(0, 0)).center());
        IQ_COMPARE_TEXT(m_window->currentView()->editor().grid()->currentCell(), "[\"yew\"].Xp");
    }

    void unknownKeysReturnWithUndo()
    {
        writeFile(path(u"a.json"_s), "{\"$type\": \"Level\", \"waves\": [{\"boss\": true}]}");
        IQ_VERIFY_OK(m_window->open(path(u"a.json"_s)));
        IQ_VERIFY_OK(panel().handle("waves").remove(0));
        press(QKeySequence::Save);
        QVERIFY(!contentsOf(path(u"a.json"_s)).contains("boss"));
        press(QKeySequence::Undo);
        press(QKeySequence::Save);
        QVERIFY(contentsOf(path(u"a.json"_s)).contains("\"boss\": true"));
    }
};

IQ_TEST_CLASS(WindowTest);
#include "windowtest.moc"
