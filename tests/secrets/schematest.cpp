#include "checks.h"

#include <inspeqt/editsession.h>
#include <inspeqt/json.h>
#include <inspeqt/listing.h>

using namespace inspeqt;
using namespace vault;

namespace {

JsonSchema schemaOf(const std::string& text)
{
    JsonSchema schema;
    schema.load(json(text));
    return schema;
}

JsonDocument documentOf(const std::string& schema, const std::string& text,
                        const Type* type = nullptr)
{
    JsonDocument document;
    document.load(json(text), {.type = type});
    document.setSchema(schemaOf(schema));
    return document;
}

QString listingOf(const JsonDocument& document)
{
    std::string listing;
    appendListing(listing, document.target());
    return QString::fromStdString(listing);
}

void addColumns()
{
    QTest::addColumn<QByteArray>("schema");
    QTest::addColumn<QByteArray>("text");
    QTest::addColumn<QByteArray>("part");
}

void row(const char* name, const char* schema, const char* text, const char* part)
{
    QTest::newRow(name) << QByteArray(schema) << QByteArray(text) << QByteArray(part);
}

constexpr const char* tagged = "{'items':{'oneOf':[{'properties':{'kind':{'const':'open'}}},"
                               "{'properties':{'kind':{'const':'shut'},'v':{'writeOnly':true}}}]}}";

} // namespace

class SchemaSecretTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void noProblemQuotesASecret_data()
    {
        addColumns();
        row("pattern", "{'format':'password','pattern':'^x'}", "'sesame'", "the pattern ^x");
        row("type", "{'writeOnly':true,'type':'string'}", "4711", "expected a string");
        row("enum", "{'writeOnly':true,'enum':['sesame1']}", "'sesame'", "allowed");
        row("const", "{'writeOnly':true,'const':47110}", "4711", "allowed");
        row("range", "{'writeOnly':true,'maximum':9}", "4711", "maximum of 9");
        row("multiple", "{'writeOnly':true,'multipleOf':2}", "4711", "multiple of 2");
        row("not", "{'writeOnly':true,'not':{'const':4711}}", "4711", "not allowed");
        row("beside",
            "{'allOf':[{'pattern':'^x'},{'$ref':'#/$defs/s'}],'$defs':{'s':{'writeOnly':true}}}",
            "'sesame'", "pattern");
        row("inside", "{'writeOnly':true,'properties':{'a':{'items':{'type':'string'}}}}",
            "{'a':[4711]}", "a[0]: ");
        row("key", "{'writeOnly':true,'additionalProperties':false}", "{'sesame':1}",
            "not allowed");
        row("name", "{'writeOnly':true,'propertyNames':{'pattern':'^x'}}", "{'sesame':1}",
            "not allowed");
        row("branches", "{'oneOf':[{'type':'null'},{'format':'password','type':'string'}]}", "4711",
            "allowed");
        row("parent's const", "{'const':{'p':'sesame'},'properties':{'p':{'writeOnly':true}}}",
            "{'p':'x'}", "allowed");
        row("nearest form",
            "{'properties':{'p':{'writeOnly':true}},'anyOf':[{'$ref':'#/$defs/a'},{'$ref':'#/$defs/"
            "a'}],'$defs':{'a':{'properties':{'p':{'maximum':1}},'additionalProperties':false}}}",
            "{'p':4711,'z':1}", "p: the value is above the maximum");
        row("no form",
            "{'writeOnly':true,'anyOf':[{'additionalProperties':false},{'required':['a','b']}]}",
            "{'sesame':4711}", "none of its 2 forms");
        row("syntax", "{'writeOnly':true}", "sesame", "expected");
    }
    void noProblemQuotesASecret()
    {
        QFETCH(QByteArray, schema);
        QFETCH(QByteArray, text);
        QFETCH(QByteArray, part);
        IQ_VERIFY_DISCREET(allOf(schemaOf(schema.toStdString()).validate(json(text.toStdString()))),
                           part);
    }

    void aProblemBesideASecretQuotesItsValue()
    {
        const JsonSchema schema =
            schemaOf("{'properties':{'p':{'writeOnly':true},'n':{'maximum':1}}}");
        QCOMPARE(allOf(schema.validate(json("{'p':1,'n':2}"))),
                 u"n: 2 is above the maximum of 1\n");
    }

    void aRefusedEditQuotesNoSecret()
    {
        const JsonDocument document = documentOf(
            "{'properties':{'p':{'format':'password','pattern':'^x'},'n':{'writeOnly':true}}}",
            "{'p':'x','n':1}");
        const EditSession session({document.target()});
        IQ_VERIFY_DISCREET(allOf(session.handle("p").setText("sesame")), "pattern");
        IQ_VERIFY_DISCREET(allOf(session.handle("n").setText("sesame")), "is not a number");
        IQ_VERIFY_DISCREET(allOf(session.handle("").setText("(p=x sesame,n=1) sesame")), "follows");
    }

    void aListingMasksAllThatIsInsideASecret_data()
    {
        addColumns();
        row("number", "{'properties':{'a':{'writeOnly':true}}}", "{'a':4711,'b':1}",
            "a\t********\nb\t1");
        row("array", "{'properties':{'a':{'writeOnly':true}}}", "{'a':[[4711]]}",
            "a[0][0]\t********");
        row("object", "{'properties':{'a':{'writeOnly':true,'properties':{'u':{}}}}}",
            "{'a':{'u':4711,'sesame':true}}", "a.u\t********\na[#1]\t********");
        row("other format", "{'items':{'format':'textarea','writeOnly':true}}", "['sesame']",
            "********");
        row("second word", "{'items':{'writeOnly':false,'allOf':[{'writeOnly':true}]}}",
            "['sesame']", "********");
        row("any member", "{'additionalProperties':{'format':'password'}}", "{'a':4711}",
            "a\t********");
        row("duplicate", "{'properties':{'a':{'writeOnly':true}}}", "{'a':'sesame','a':1}",
            "********");
        row("later branch", "{'items':{'anyOf':[{},{'writeOnly':true}]}}", "[4711]", "********");
        row("own branch", tagged, "[{'kind':'open','v':1},{'kind':'shut','v':4711}]", "[0].v\t1");
        row("no branch", tagged, "[{'kind':'shot','v':4711}]", "[0].v\t********");
    }
    void aListingMasksAllThatIsInsideASecret()
    {
        QFETCH(QByteArray, schema);
        QFETCH(QByteArray, text);
        QFETCH(QByteArray, part);
        IQ_VERIFY_DISCREET(listingOf(documentOf(schema.toStdString(), text.toStdString())), part);
    }

    void aSchemaMakesSecretsInATypedFile()
    {
        const JsonDocument document =
            documentOf("{'properties':{'user':{'writeOnly':true},'port':{'writeOnly':true}}}", "{}",
                       &typeOf<Login>());
        IQ_VERIFY_DISCREET(listingOf(document), "user\t********");
        IQ_VERIFY_DISCREET(allOf(EditSession({document.target()}).handle("port").setText("sesame")),
                           "port");
    }

    void aSchemasProblemQuotesNoSecretOfTheType()
    {
        const JsonDocument document =
            documentOf("{'properties':{'pin':{'maximum':9}}}", "{'pin':4711}", &typeOf<Account>());
        IQ_VERIFY_DISCREET(allOf(document.problems()), "maximum of 9");
    }
};

IQ_TEST_CLASS(SchemaSecretTest);
#include "schematest.moc"
