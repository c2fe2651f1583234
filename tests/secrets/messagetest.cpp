#include "checks.h"

#include <inspeqt/editsession.h>
#include <inspeqt/json.h>
#include <inspeqt/listing.h>
#include <inspeqt/script.h>
#include <inspeqt/secrets.h>
#include <inspeqt/tabledocument.h>
#include <inspeqt/typebuilder.h>

using namespace inspeqt;
using namespace vault;

class SecretMessageTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void aRefusalQuotesNoSecret_data()
    {
        QTest::addColumn<QByteArray>("path");
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QByteArray>("part");
        const auto row = [](const char* path, const char* text, const char* part) {
            QTest::addRow("%s=%s", path, text)
                << QByteArray(path) << QByteArray(text) << QByteArray(part);
        };
        row("pin", "4711x", "is not a number");
        row("pin", "4711000", "is outside the range of");
        row("password", "a-long-sesame", "is too long");
        row("title", "", "use a title");
        row("word", "sesame", "word: ");
        row("login.port", "sesame", "login.port: ");
        row("login", "(user=sesame", "a ) is missing");
        row("tokens", "((sesame,x))", "tokens: ");
        row("tokens[\"sesame\"]", "x", "tokens: ");
        row("numbers", "(4711,4711)", "is given twice");
        row("account", "(name=a,pin=4711", "a ) is missing");
        row("account", "(pin=47110)", "is too easy");
        row("account", "(nmae=a)", "no property \"nmae\"");
    }
    void aRefusalQuotesNoSecret()
    {
        QFETCH(QByteArray, path);
        QFETCH(QByteArray, text);
        QFETCH(QByteArray, part);
        Safe safe;
        // An enum's refusal lists its names, which are no secret.
        QString message = allOf(EditSession({Target::borrow(safe)})
                                    .handle(path.toStdString())
                                    .setText(text.toStdString()));
        IQ_VERIFY_DISCREET(message.remove(QStringLiteral("Opensesame")), part);
    }

    void aValueBesideASecretIsStillQuoted()
    {
        Account account;
        std::map<std::string, Account> accounts = {{"ann", account}};
        IQ_VERIFY_FAILS(EditSession({Target::borrow(accounts)}).handle("").insertKey("ann"),
                        "already has the key \"ann\"");
    }

    void aRefusedAdditionQuotesNoSecret()
    {
        Safe safe;
        const EditSession session({Target::borrow(safe)});
        IQ_VERIFY_DISCREET(allOf(session.handle("tokens").insertKey("sesame")), "already has");
        IQ_VERIFY_DISCREET(allOf(session.handle("numbers").insertKey("4711")), "already has");
        const Result added = session.handle("phrases").append(Value::of(std::string("other")));
        IQ_VERIFY_FAILS(added, "no room for ********");
    }

    void aProvidersSecretIsNotQuoted()
    {
        Login login;
        Target target = Target::borrow(login);
        target.setMetadataProvider([](const MetadataQuery& query) {
            return query.path.empty() ? Metadata{{"PasswordField", ""}} : Metadata();
        });
        IQ_VERIFY_DISCREET(allOf(EditSession({target}).handle("port").setText("sesame")), "port");
        std::string listing;
        IQ_VERIFY_OK(appendListing(listing, target));
        IQ_COMPARE_TEXT(listing, "user\t********\nport\t********\n");
    }

    void anUndoThatFailsQuotesNoSecret()
    {
        struct Ratchet
        {
            int notch = 0;
        };
        TypeBuilder<Ratchet> builder("Ratchet");
        builder.property(
                   "notch", [](const Ratchet& it) { return it.notch; }, "PasswordField")
            .setter([](Ratchet& it, int notch) { it.notch = std::max(it.notch, notch); });
        IQ_VERIFY_OK(builder.registerType());
        Ratchet ratchet;
        EditSession session({Target::borrow(ratchet)});
        UndoRecord record;
        session.setUndoSink([&](const UndoRecord& made) { record = made; });
        IQ_VERIFY_OK(session.handle("notch").setValue(4711));
        IQ_VERIFY_DISCREET(allOf(record.undo()), "notch: ");
    }

    void aLoadQuotesNoSecret_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QByteArray>("part");
        const auto row = [](const char* text, const char* part) {
            QTest::newRow(text) << QByteArray(text) << QByteArray(part);
        };
        row("{'pin': 'sesame'}", "pin: ");
        row("{'password': 4711}", "password: expected a string");
        row("{'pin': 5000}", "pin: it is outside its range");
        row("{'password': 'a-long-sesame'}", "is too long");
        row("{'tokens': {'sesame': 'x'}}", "tokens: ");
        row("{'login': {'sesame': 1}}", "login: ");
        row("{'numbers': [4711, 4711]}", "it is repeated");
        row("{'account': 'ann:sesame'}", "account: expected an object");
        row("{'password': sesame}", "expected a JSON value");
    }
    void aLoadQuotesNoSecret()
    {
        QFETCH(QByteArray, text);
        QFETCH(QByteArray, part);
        Safe safe;
        IQ_VERIFY_DISCREET(allOf(fromJson(json(text.toStdString()), Target::borrow(safe))), part);
        IQ_VERIFY_DISCREET(
            allOf(JsonDocument().load(json(text.toStdString()), {.type = &typeOf<Safe>()})), part);
    }

    void aTablesProblemsQuoteNoSecret()
    {
        TableDocument table;
        const Result loaded =
            table.load("---,name,pin\na,x,sesame\nb,y,47110\n", {&typeOf<Account>()});
        IQ_VERIFY_DISCREET(allOf(loaded), "is not a number (line 2, column \"pin\")");
        IQ_VERIFY_DISCREET(allOf(table.problems()), "is too easy");
    }

    void aHostsWarningOfOneTextQuotesNoSecret()
    {
        const auto safe = std::make_shared<Safe>();
        Result result;
        result.addWarning("password: \"new-4711-word\" is too weak");
        result.addWarning("tokens[\"newsesame2\"]: it has expired");
        safe->password = "other";
        safe->tokens.clear();
        IQ_VERIFY_DISCREET(allOf(withoutSecrets(result, Target(safe))), "tokens: it has expired");
    }

    void aScriptsFailureQuotesNoSecret()
    {
        Safe safe;
        const EditSession session({Target::borrow(safe)});
        for (const char* source : {"password = sesame", "password = \"a-long-sesame\"",
                                   "tokens[\"sesame2\"]", "login = {port = \"sesame\"}"})
            IQ_VERIFY_DISCREET(allOf(Script(source).run(session)), "column");
    }

    void noSecretKeyIsOfferedAsACompletion()
    {
        Safe safe;
        const PropertyHandle root = EditSession({Target::borrow(safe)}).handle("");
        for (const char* source : {"tokens.ses", "tokens[\"ses"})
            QVERIFY(completeScript(root, source).empty());
    }

    void aListingHasNothingOfASecret()
    {
        Safe safe;
        std::string listing;
        IQ_VERIFY_OK(appendListing(listing, Target::borrow(safe)));
        IQ_VERIFY_DISCREET(QString::fromStdString(listing), "\ntokens[#0]\t********\n");
    }

    void aTypesSchemaHasNoSecretAsADefault()
    {
        const std::string schema = toJsonSchema(typeOf<Account>()) + toJsonSchema(typeOf<Safe>());
        QVERIFY(schema.find("writeOnly") != std::string::npos);
        QVERIFY(schema.find("\"pin\": 4711") == std::string::npos);
    }
};

IQ_TEST_CLASS(SecretMessageTest);
#include "messagetest.moc"
