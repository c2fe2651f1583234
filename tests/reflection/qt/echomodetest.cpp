#include "reflection/qt/editing.h"
#include "reflection/qt/showing.h"

#include <inspeqt/draft.h>
#include <inspeqt/listing.h>

#include <QComboBox>
#include <QLineEdit>

using namespace inspeqt;
using Qt::StringLiterals::operator""_s;

namespace echo {

class Login : public QObject
{
    Q_OBJECT
    Q_CLASSINFO("inspeqt:afterBadValue", "ClampMin = abc, PasswordField")
    Q_CLASSINFO("inspeqt:afterBadSyntax", "Category = 'Login', PasswordField")
    Q_CLASSINFO("inspeqt:besideUnknownKey", "PasswordField, Catagory = Login")
    Q_CLASSINFO("inspeqt:misspelt", "PaswordField")
    Q_CLASSINFO("inspeqt:twice", "PasswordField")
    Q_CLASSINFO("inspeqt:twice", "Category = Login")
    Q_PROPERTY(QString afterBadValue MEMBER word)
    Q_PROPERTY(QString afterBadSyntax MEMBER word)
    Q_PROPERTY(QString besideUnknownKey MEMBER word)
    Q_PROPERTY(QString misspelt MEMBER word)
    Q_PROPERTY(QString twice MEMBER word)

public:
    QString word;
};

class LaterLogin : public Login
{
    Q_OBJECT
    Q_PROPERTY(QString twice MEMBER word)
};

} // namespace echo

class EchoModeTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void theTextIsAPasswordInEachModeThatHidesIt()
    {
        QLineEdit field(u"hunter2"_s);
        const Editing editing(field);
        for (const auto mode : {QLineEdit::Password, QLineEdit::Normal, QLineEdit::NoEcho,
                                QLineEdit::PasswordEchoOnEdit, QLineEdit::Normal}) {
            field.setEchoMode(mode);
            for (const char* path : {"text", "displayText", "selectedText"})
                QCOMPARE(editing[path].metadata().flag("PasswordField"), mode != QLineEdit::Normal);
            QVERIFY(!editing["placeholderText"].metadata().flag("PasswordField"));
        }
    }

    void theRowFollowsTheMode()
    {
        QWidget window;
        QLineEdit field(u"hunter2"_s, &window);
        window.show();
        const Showing showing(field);
        QCOMPARE(showing["text"], u"hunter2"_s);
        field.setEchoMode(QLineEdit::Password);
        QTRY_VERIFY(showing["text"].startsWith(u'•'));
        IQ_VERIFY_OK(showing.panel.handle("echoMode").setText("Normal"));
        QTRY_COMPARE(showing["text"], u"hunter2"_s);
    }

    void undoOutlastsAChangeOfMode()
    {
        QLineEdit field(u"old"_s);
        Editing editing(field);
        IQ_VERIFY_OK(editing["text"].setText("new"));
        IQ_VERIFY_OK(editing["echoMode"].setText("Password"));
        IQ_VERIFY_OK(editing["text"].setText("newer"));
        IQ_VERIFY_OK(editing.undoAll());
        QCOMPARE(field.text(), u"old"_s);
        QCOMPARE(field.echoMode(), QLineEdit::Normal);
    }

    void undoOfTheModeLeavesWhatWasTypedSince()
    {
        QLineEdit field(u"old"_s);
        Editing editing(field);
        IQ_VERIFY_OK(editing["echoMode"].setText("Password"));
        field.setText(u"new"_s);
        IQ_VERIFY_OK(editing.undoAll());
        QCOMPARE(field.text(), u"new"_s);
    }

    void aDraftsTextIsAPasswordToo()
    {
        QLineEdit field(u"hunter2"_s);
        field.setEchoMode(QLineEdit::Password);
        Draft draft(Target::borrow(field));
        const EditSession session({draft.target()});
        for (const char* path : {"text", "displayText", "selectedText"})
            QVERIFY2(session.handle(path).metadata().flag("PasswordField"), path);
        std::string listing;
        IQ_VERIFY_OK(appendListing(listing, draft.target()));
        QVERIFY(listing.find("hunter2") == std::string::npos);
        IQ_VERIFY_OK(session.handle("text").setText("new"));
        IQ_VERIFY_OK(draft.apply());
        QCOMPARE(field.text(), u"new"_s);
    }

    void aComboBoxFollowsItsField()
    {
        QComboBox box;
        box.setEditable(true);
        box.lineEdit()->setEchoMode(QLineEdit::Password);
        QVERIFY(Editing(box)["currentText"].metadata().flag("PasswordField"));
    }

    void aFaultInClassInfoDoesNotUncoverAPassword()
    {
        for (const QString& name :
             {u"afterBadValue"_s, u"afterBadSyntax"_s, u"besideUnknownKey"_s, u"misspelt"_s})
            QTest::ignoreMessage(QtWarningMsg, QRegularExpression(name));
        echo::LaterLogin login;
        const Editing editing(login);
        for (const char* path :
             {"afterBadValue", "afterBadSyntax", "besideUnknownKey", "misspelt", "twice"})
            QVERIFY2(editing[path].metadata().flag("PasswordField"), path);
    }
};

IQ_TEST_CLASS(EchoModeTest);
#include "echomodetest.moc"
