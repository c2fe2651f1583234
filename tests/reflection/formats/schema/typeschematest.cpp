#include "reflection/formats/schema/described.h"
#include "reflection/formats/schema/schemachecks.h"
#include "support/types/filetypes.h"

#include <inspeqt/editsession.h>

#include <QFile>
#include <QJsonDocument>
#include <QJsonObject>

#include <limits>

using namespace inspeqt;
using namespace files;

namespace {

std::string problemsIn(const Type& type, const std::string& text)
{
    JsonSchema schema;
    const Result loading = schema.load(toJsonSchema(type));
    return loading.message() + lines(schema.validate(text));
}

template <class T>
std::string problemsOf(const T& object)
{
    return problemsIn(typeOf<T>(), toJson(object));
}

template <class T>
std::string problemsIn(const std::string& text)
{
    return problemsIn(typeOf<T>(), json(text));
}

} // namespace

class TypeSchemaTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void everyNewObjectSatisfiesItsSchema()
    {
        int count = 0;
        for (const Type* type : registeredTypes()) {
            if (JsonDocument document; document.create(*type)) {
                IQ_COMPARE_TEXT(problemsIn(*type, document.toText()), "");
                ++count;
            }
        }
        QVERIFY(count >= 10);
    }

    void extremeScalarsSatisfyIt()
    {
        Scalars scalars;
        scalars.tiny = -128;
        scalars.low = std::numeric_limits<std::int64_t>::min();
        scalars.high = std::numeric_limits<std::uint64_t>::max();
        scalars.single = std::numeric_limits<float>::quiet_NaN();
        scalars.real = -std::numeric_limits<double>::infinity();
        scalars.wide = std::numeric_limits<long double>::max();
        scalars.text = "caf\xE9";
        scalars.mode = static_cast<Mode>(7);
        for (const int rights : {0, 1, 3, 4, 255}) {
            scalars.rights = static_cast<Rights>(rights);
            IQ_COMPARE_TEXT(problemsOf(scalars), "");
        }
    }

    void everyContainerSatisfiesIt()
    {
        Containers containers{{true}, {1, 2, 3}, {{"$type", 1}}, {{1, "a"}}, {{{1, 2}, 3}},
                              {4},    {},        Cell{}};
        containers.nested.emplace();
        IQ_COMPARE_TEXT(problemsOf(containers), "");
        containers.named["\xFF"] = 2;
        containers.nested = 5;
        containers.choice = "text";
        IQ_COMPARE_TEXT(problemsOf(containers), "");
    }

    void pointersSatisfyIt()
    {
        Store store;
        store.items.resize(2);
        store.favourite = &store.items[1];
        store.sign = std::make_unique<Square>();
        store.watcher = store.second = store.first = std::make_shared<Item>();
        IQ_COMPARE_TEXT(problemsOf(store), "");

        Family family;
        family.favourite = family.children.emplace_back(std::make_shared<Family>());
        IQ_COMPARE_TEXT(problemsOf(family), "");

        described::Lamp lamp;
        lamp.extra = InstancedStruct::of(Cell{});
        lamp.power = 3.14159265F;
        IQ_COMPARE_TEXT(problemsOf(lamp), "");
        IQ_COMPARE_TEXT(problemsIn(typeOf<Figure>(), toJson(Circle())), "");
    }

    void theSampleSceneSatisfiesIt()
    {
        QFile file(QStringLiteral(IQ_SAMPLE));
        QVERIFY(file.open(QIODevice::ReadOnly));
        JsonDocument document;
        IQ_VERIFY_OK(document.load(file.readAll().toStdString()));
        QVERIFY(document.type());
        IQ_COMPARE_TEXT(problemsIn(*document.type(), document.toText()), "");
        IQ_COMPARE_TEXT(problemsIn(*document.type(), toJson(document.target())), "");
    }

    void whatASaveKeepsSatisfiesIt()
    {
        JsonDocument document;
        IQ_VERIFY_OK(document.load(json(
            "{'$type': 'Store', '$schema': 'store.json', 'unknown': [1], 'stock': [{'amount': 1}],"
            "'sign': {'$type': 'Round'}}")));
        IQ_COMPARE_TEXT(problemsIn(typeOf<Store>(), document.toText()), "");
        IQ_COMPARE_TEXT(problemsIn<Scalars>("{'mode': 'Quick'}"), "");
    }

    void whatDoesNotFitTheTypeFails()
    {
        IQ_COMPARE_TEXT(problemsIn<Scalars>("{'tiny': 128}"),
                        "tiny: 128 is above the maximum of 127");
        IQ_COMPARE_TEXT(problemsIn<Store>("{'items': [{'count': 11}]}"),
                        "items[0].count: 11 is above the maximum of 10");
        IQ_COMPARE_TEXT(problemsIn<Store>("{'sign': {'$type': 'files::Square', 'side': true}}"),
                        "sign.side: expected an integer, found true");
        for (const char* text : {"{'real': 'high'}", "{'mode': 'Warp'}", "{'rights': 'Read|Fly'}",
                                 "{'text': 1}", "{'text': {}}", "{'$type': 'Item'}"})
            QVERIFY2(!problemsIn<Scalars>(text).empty(), text);
        for (const char* text : {"{'triple': [1]}", "{'named': {'a': 'b'}}", "{'cells': [[1, 2]]}",
                                 "{'choice': {'$type': 'files::Cell', '$value': 1}}"})
            QVERIFY2(!problemsIn<Containers>(text).empty(), text);
        for (const char* text : {"{'code': 'abcde'}", "{'levels': [10]}", "{'startsOutside': 6}"})
            QVERIFY2(!problemsIn<described::Lamp>(text).empty(), text);
        QVERIFY(!problemsIn<Store>("{'favourite': {'name': 'x'}}").empty());
        IQ_COMPARE_TEXT(problemsIn<described::Lamp>("{'extra': {'$type': 'Lamp', 'power': -1}}"),
                        "extra.power: -1 is below the minimum of 0");
        QVERIFY(!problemsIn<Chain>("{'next': {'next': 1}}").empty());
    }

    void specifiersBecomeAnnotations()
    {
        const QJsonDocument schema = QJsonDocument::fromJson(
            QByteArray::fromStdString(toJsonSchema(typeOf<described::Lamp>())));
        const QJsonValue power = schema[u"properties"][u"power"];
        QCOMPARE(power[u"title"].toString(), u"Power");
        QCOMPARE(power[u"description"].toString(), u"How bright it is.");
        QCOMPARE(power[u"x-category"].toString(), u"Light");
        QCOMPARE(power[u"default"].toDouble(), 2.0);
        QCOMPARE(power[u"minimum"].toDouble(-1), 0.0);
    }

    void aTypedDocumentIsCheckedAsItWouldBeSaved()
    {
        JsonSchema schema;
        IQ_VERIFY_OK(schema.load(json("{'properties': {'x': {'maximum': 5}}}")));
        JsonDocument document;
        document.setSchema(schema);
        IQ_VERIFY_OK(document.create(typeOf<Cell>()));
        IQ_VERIFY_OK(EditSession({document.target()}).handle("x").setValue(6));
        IQ_COMPARE_TEXT(lines(document.problems()), "x: 6 is above the maximum of 5");
    }

    void aTypeThatIsNotReflectedFails()
    {
        struct Hidden
        {
        };
        Result writing;
        QVERIFY(toJsonSchema(typeOf<Hidden>(), &writing).empty());
        IQ_VERIFY_FAILS(writing, "not reflected");
    }
};

IQ_TEST_CLASS(TypeSchemaTest);
#include "typeschematest.moc"
