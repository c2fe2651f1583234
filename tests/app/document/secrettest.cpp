#include "app/programfixture.h"
#include "app/windowfixture.h"

#include <QPlainTextEdit>

class SecretCommandTest : public ProgramFixture
{
    Q_OBJECT

    /// All that a command prints, with the schema s.json.
    QByteArray said(const char* command, const char* file, const char* operand = nullptr) const
    {
        const Run ended = operand ? run({command, file, operand, "--schema", "s.json"})
                                  : run({command, file, "--schema", "s.json"});
        return ended.output + ended.errors;
    }

    void write(const char* file, QByteArray text) const
    {
        writeFile(path(file), text.replace('\'', '"'));
    }

private Q_SLOTS:
    void checkQuotesNoSecret()
    {
        write("s.json",
              "{'properties':{'p':{'format':'password','pattern':'^x'},'o':{'writeOnly':true}}}");
        for (const char* text :
             {"{'p':'sesame'}", "{'p':sesame}", "{'o':{'sesame':1,'sesame':2}}"}) {
            write("a.json", text);
            const QByteArray output = said("check", "a.json");
            QVERIFY2(!output.isEmpty() && !output.contains("sesame"), output.constData());
        }
    }

    void aFileThatFailsToLoadIsToldUnderItsOwnSchema()
    {
        write("s.json", "{'properties':{'name':{'writeOnly':true},'tags':{'writeOnly':true}}}");
        for (const char* member : {"'name':4711", "'tags':'4711'"}) {
            write("a.json",
                  "{'$type':'harbour::Level','$schema':'s.json'," + QByteArray(member) + '}');
            for (const Run& ended : {run({"list", "a.json"}), run({"check", "a.json"}),
                                     run({"set", "a.json", "isPrivate=true"})}) {
                const QByteArray output = ended.output + ended.errors;
                QVERIFY2(output.contains("expected") && !output.contains("4711"),
                         output.constData());
            }
        }
    }

    void aTablesSchemaMakesAColumnSecret()
    {
        write("s.json", "{'items':{'properties':{'Pin Code':{'writeOnly':true,'maximum':9}}}}");
        write("a.csv", "---,User,Pin Code\na,ann,4711\n");
        for (const QByteArray& output : {said("list", "a.csv"), said("check", "a.csv"),
                                         said("set", "a.csv", "[\"a\"][\"Pin Code\"]=4711x")})
            QVERIFY2(output.contains("Pin Code") && !output.contains("4711"), output.constData());
    }
};

class SecretConsoleTest : public WindowFixture
{
    Q_OBJECT

    QLineEdit* input() const { return m_window->findChild<QLineEdit*>(u"consoleInput"_s); }
    QString log() const
    {
        return m_window->findChild<QPlainTextEdit*>(u"consoleLog"_s)->toPlainText();
    }

    void run(const QString& script) const
    {
        if (!input()->isVisible())
            press(Qt::CTRL | Qt::Key_J);
        input()->setFocus();
        QTest::keyClicks(input(), script);
        press(Qt::Key_Return);
    }

    /// Quits, and gives the settings file.
    QByteArray stored()
    {
        m_window->currentView()->history().setClean();
        press(Qt::CTRL | Qt::Key_Q);
        m_settings->sync();
        return contentsOf(m_settings->fileName());
    }

private Q_SLOTS:
    void aScriptWithAPasswordIsNeitherEchoedNorKept()
    {
        run(u"1 + 2"_s);
        for (const QString& script :
             {u"isPrivate = true; password = \"sesame\""_s, u"password = \"sesame2"_s,
              u"password = sesame3"_s, u"password + \"\""_s, u"this"_s, u"\"sesame\""_s})
            run(script);
        QCOMPARE(text("password"), "sesame");
        QVERIFY2(!log().contains(u"sesame"), qPrintable(log()));
        press(Qt::Key_Up);
        QCOMPARE(input()->text(), u"this"_s);
        const QByteArray file = stored();
        QVERIFY2(file.contains("1 + 2") && !file.contains("sesame"), file.constData());
    }

    void aFailedScriptWithAStringIsRecalledButNotStored()
    {
        run(u"pasword = \"sesame\""_s);
        press(Qt::Key_Up);
        QCOMPARE(input()->text(), u"pasword = \"sesame\""_s);
        QVERIFY(!stored().contains("sesame"));
    }

    void aSchemasSecretIsNotKept()
    {
        writeFile(path(u"s.json"_s), "{\"additionalProperties\": {\"writeOnly\": true}}");
        openText(u"a.json"_s, "{\"$schema\": \"s.json\", \"pin\": 1}");
        run(u"pin = 4711"_s);
        run(u"this[\"other\"] = \"sesame\""_s);
        QCOMPARE(text("pin") + text("other"), "4711sesame");
        const QByteArray all = log().toUtf8() + stored();
        QVERIFY2(!all.contains("sesame") && !all.contains("= 4711"), all.constData());
    }
};

IQ_TEST_CLASS(SecretCommandTest);
IQ_TEST_CLASS(SecretConsoleTest);
#include "secrettest.moc"
