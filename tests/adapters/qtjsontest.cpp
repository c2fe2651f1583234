#include "documentchecks.h"
#include "requests.h"

#include <inspeqt/draft.h>
#include <inspeqt/json.h>

using namespace inspeqt;
using support::Session;

namespace {

QJsonObject sampleObject()
{
    return QJsonDocument::fromJson(documents::sample).object();
}

std::string qtDump(const QJsonValue& value)
{
    return QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact).toStdString();
}

} // namespace

class JsonEndpoint : public QObject
{
    Q_OBJECT
    Q_PROPERTY(QJsonObject options MEMBER options NOTIFY changed)
    Q_PROPERTY(QVariant reply MEMBER reply)

public:
    QJsonObject options;
    QVariant reply;

Q_SIGNALS:
    void changed();
};

class QtJsonTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void aPanelEditsAnObject()
    {
        QJsonObject object = sampleObject();
        documents::checkInPanel(object, [&] { return qtDump(object); });
    }

    void aPanelEditsADocument()
    {
        QJsonDocument document(sampleObject());
        documents::checkInPanel(document, [&] { return document.toJson().toStdString(); });
    }

    void aPanelEditsMembers()
    {
        requests::Request request{
            sampleObject(), {1, u"a"_s}, 2, QJsonDocument(QJsonArray{3}), QJsonObject{{u"a"_s, 4}}};
        Bench bench(request);
        for (const char* path : {"headers.ratio", "ids[0]", "token", "body[0]", "extra.a"})
            bench.enter(path, u"9"_s);
        QCOMPARE(request.headers[u"ratio"_s].toInt() + request.ids[0].toInt()
                     + request.token.toInt() + request.body[0].toInt()
                     + request.extra.toJsonObject()[u"a"_s].toInt(),
                 45);
    }

    void randomEditsAreUndone()
    {
        requests::Request request;
        const auto restart = [&] {
            request = {sampleObject(),
                       QJsonArray{sampleObject(), 1},
                       sampleObject(),
                       QJsonDocument(sampleObject()),
                       {}};
        };
        const auto dump = [&] {
            return qtDump(QJsonArray{request.headers, request.ids, request.token})
                + request.body.toJson().toStdString();
        };
        for (const char* path : {"headers", "ids", "token", "body"})
            documents::checkRandomEdits(Target::borrow(request), path, restart, dump);
    }

    void aPropertyIsWrittenThroughItsSetter()
    {
        JsonEndpoint endpoint;
        documents::checkRandomEdits(
            Target::borrow(endpoint), "options", [&] { endpoint.options = sampleObject(); },
            [&] { return qtDump(endpoint.options); });
        const QJsonObject shared = endpoint.options = sampleObject();
        endpoint.reply = shared;
        int changes = 0;
        connect(&endpoint, &JsonEndpoint::changed, this, [&] { ++changes; });
        Session s(Target::borrow(endpoint));
        IQ_VERIFY_OK(s["options.ports[0]"].setValue(81));
        IQ_VERIFY_OK(s["reply.ports"].remove(0));
        QCOMPARE(changes, 1);
        QCOMPARE(endpoint.reply.toJsonObject()[u"ports"_s].toArray().size(), 2);
        QCOMPARE(shared, sampleObject());
        IQ_VERIFY_OK(s.undo());
        QCOMPARE(endpoint.reply, QVariant(shared));
    }

    void whatQtCannotHoldIsRefused()
    {
        QJsonDocument document(QJsonArray{1, u"a"_s, 1e300, 12345678901234567168.0, qQNaN()});
        Session s(Target::borrow(document));
        IQ_VERIFY_FAILS(s[""].setContentType(&typeOf<bool>()), "only an object or an array");
        IQ_VERIFY_FAILS(s["[0]"].setText("18446744073709551615"), "size");
        IQ_VERIFY_FAILS(s["[1]"].setValue("\xff"), "UTF-8");
        IQ_VERIFY_OK(s["[0]"].setText("9007199254740993"));
        QCOMPARE(document[0].toInteger(), 9007199254740993);
        for (const char* path : {"[2]", "[3]", "[4]"}) {
            IQ_VERIFY_OK(s[path].setValue(1));
            IQ_VERIFY_OK(s.undo());
        }
        QCOMPARE(document[3].toDouble(), 12345678901234567168.0);
        QVERIFY(qIsNaN(document[4].toDouble()));
    }

    void anUndefinedValueComesBack()
    {
        QJsonValue value(QJsonValue::Undefined);
        Session s(Target::borrow(value));
        IQ_VERIFY_OK(s[""].setText("1"));
        IQ_VERIFY_OK(s.undo());
        QVERIFY(value.isUndefined());
    }

    void membersAreSavedAndLoaded()
    {
        const requests::Request request{sampleObject(),
                                        {1, QJsonValue()},
                                        u"t"_s,
                                        QJsonDocument(sampleObject()),
                                        QJsonArray{1.5}};
        requests::Request loaded;
        IQ_VERIFY_OK(Session::strictly(fromJson(toJson(&request), &loaded)));
        QCOMPARE(loaded.headers, request.headers);
        QCOMPARE(loaded.ids, request.ids);
        QCOMPARE(loaded.token, request.token);
        QCOMPARE(loaded.body, request.body);
        QCOMPARE(loaded.extra, request.extra);
    }

    void aFileFromBeforeTheyWereSavedLoads()
    {
        for (const std::string name :
             {"QJsonObject", "QJsonArray", "QJsonValue", "QJsonDocument"}) {
            requests::Request request;
            request.headers = sampleObject();
            IQ_VERIFY_OK(Session::strictly(
                fromJson("{\"extra\":{\"$type\":\"" + name + "\",\"$value\":null}}", &request)));
            IQ_COMPARE_TEXT(request.extra.typeName(), name);
            QCOMPARE(request.headers, sampleObject());
        }
    }

    void oneKindOfDocumentTakesAnother()
    {
        requests::Request request;
        const Session s(Target::borrow(request));
        IQ_VERIFY_OK(s["token"].setValue(sampleObject()));
        IQ_VERIFY_OK(s["headers"].setValue(request.token));
        QCOMPARE(request.headers, sampleObject());
        Draft draft(Target::borrow(request));
        IQ_VERIFY_OK(Session(draft.target())["headers.tls.on"].setValue(false));
        QCOMPARE(request.headers, sampleObject());
        IQ_VERIFY_OK(draft.apply());
        QCOMPARE(std::as_const(request.headers)[u"tls"_s][u"on"_s], QJsonValue(false));
    }

    void aLargeArrayIsWrittenWhole()
    {
        QJsonObject object{{u"items"_s, QJsonArray()}};
        std::string text = "[\"first\"";
        for (int i = 1; i < 10'000; ++i)
            text += ",{\"n\":\"" + std::to_string(i) + "\"}";
        Session s(Target::borrow(object));
        IQ_VERIFY_OK(s["items"].setText(text + ']'));
        QCOMPARE(std::as_const(object)[u"items"_s][9999][u"n"_s].toString(), u"9999"_s);
        IQ_VERIFY_OK(s.undo());
        IQ_COMPARE_TEXT(qtDump(object), "[{\"items\":[]}]");
    }
};

IQ_TEST_CLASS(QtJsonTest);
#include "qtjsontest.moc"
