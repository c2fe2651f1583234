#include "checks.h"
#include "support/documentbench.h"

#include <QClipboard>

using namespace inspeqt;
using namespace vault;

namespace {

/// All that the rows say, to the eye and to a screen reader.
QString textsUnder(QAbstractItemModel& model, const QModelIndex& parent = {})
{
    QString all;
    if (model.canFetchMore(parent))
        model.fetchMore(parent);
    for (int row = 0; row < model.rowCount(parent); ++row) {
        for (int column = 0; column < 2; ++column) {
            for (const int role : {Qt::DisplayRole, Qt::ToolTipRole, Qt::AccessibleTextRole,
                                   Qt::AccessibleDescriptionRole})
                all += model.index(row, column, parent).data(role).toString() + u'\n';
        }
        all += textsUnder(model, model.index(row, 0, parent));
    }
    return all;
}

QStringList found(Bench& bench, const QString& text)
{
    bench.panel.setSearchText(text);
    return QTest::qWaitFor([&] { return !bench.panel.isSearching(); }, 60000)
        ? bench.shownLabels()
        : QStringList(u"still searching"_s);
}

constexpr const char* loginDocument =
    "{'n':4711,'o':{'u':'sesame','sesame':[4711]},'e':'sesame','t':1}";
constexpr const char* loginSchema =
    "{'properties':{'n':{'writeOnly':true,'minimum':0,'maximum':9999},"
    "'o':{'writeOnly':true,'properties':{'u':{}}},'e':{'writeOnly':true,'enum':['sesame','b']},"
    "'absent':{'format':'password','default':'sesame'}}}";

} // namespace

class PanelSecretTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void noRowTellsASecret()
    {
        Safe safe;
        Bench bench(safe);
        // A secret's range is in the code.
        IQ_VERIFY_DISCREET(textsUnder(*bench.view().model()).remove(u"up to 4711"_s), "Bank");
    }

    void noRowOfADocumentTellsASecret()
    {
        DocumentBench bench(loginDocument, loginSchema);
        IQ_VERIFY_DISCREET(textsUnder(*bench.view().model()), "o.u");
    }

    void noSearchFindsASecret()
    {
        Safe safe;
        Bench typed(safe);
        DocumentBench untyped(loginDocument, loginSchema);
        for (const QString& text : {u"sesame"_s, u"4711"_s}) {
            QCOMPARE(found(typed, text), QStringList());
            QCOMPARE(found(untyped, text), QStringList());
        }
    }

    void noSearchFindsAProvidersSecretInATitle()
    {
        Settings settings;
        Target target = Target::borrow(settings);
        target.setMetadataProvider([](const MetadataQuery& query) {
            return query.path == "rows[1].value" ? Metadata{{"PasswordField", ""}} : Metadata();
        });
        Bench bench;
        bench.panel.setTargets({target});
        QCOMPARE(found(bench, u"sesame"_s), QStringList());
    }

    void everyKindOfSecretIsTypedIntoAMaskedField()
    {
        Safe safe;
        Bench bench(safe);
        for (const auto& [path, text] : {std::pair("pin", u"12"_s), std::pair("word", u"Plain"_s),
                                         std::pair("login.user", u"ann"_s)}) {
            QVERIFY(bench.panel.editProperty(path));
            QVERIFY2(Bench::field() && Bench::field()->echoMode() == QLineEdit::Password, path);
            Bench::type(text);
            Bench::key(Qt::Key_Return);
        }
        QVERIFY(safe.pin == 12 && safe.word == Word::Plain && safe.login.user == "ann");
    }

    void aDocumentsSecretNumberStaysANumber()
    {
        DocumentBench bench("{'n':4711}", loginSchema);
        QVERIFY(bench.panel.editProperty("n"));
        QCOMPARE(Bench::field()->echoMode(), QLineEdit::Password);
        Bench::type(u"12"_s);
        Bench::key(Qt::Key_Return);
        QCOMPARE(bench.saved(), u"{'n':12}"_s);
    }

    void aSecretThatCannotBeReadIsNotQuoted()
    {
        Safe safe;
        Bench bench(safe);
        bench.enter("pin", u"4711x"_s);
        IQ_VERIFY_DISCREET(bench.error("pin"), "is not a number");
    }

    void whatIsSecretInOneObjectOfASelectionIsMasked()
    {
        Login first;
        Login second;
        Target marked = Target::borrow(second);
        marked.setMetadataProvider([](const MetadataQuery& query) {
            return query.path == "user" ? Metadata{{"PasswordField", ""}} : Metadata();
        });
        Bench bench;
        bench.panel.setTargets({Target::borrow(first), marked});
        QVERIFY(bench.panel.editProperty("user"));
        QCOMPARE(Bench::field()->echoMode(), QLineEdit::Password);
    }

    void nothingInsideASecretIsCopied()
    {
        Safe safe;
        Bench bench(safe);
        QGuiApplication::clipboard()->setText(u"before"_s);
        for (const char* path : {"login.user", "login", "tokens[\"sesame\"]"}) {
            bench.row(path);
            bench.pickFromMenu(u"Copy"_s);
            QCOMPARE(QGuiApplication::clipboard()->text(), u"before"_s);
        }
    }
};

IQ_TEST_CLASS(PanelSecretTest);
#include "paneltest.moc"
