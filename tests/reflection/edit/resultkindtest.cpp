// Code can tell failures and warnings apart without reading their words.

#include "support/history.h"

#include <inspeqt/typebuilder.h>

using namespace core;
using namespace inspeqt;

namespace {

struct Valve
{
    int serial = 7;
    int flow = 1;
    int pin = 4711;
    std::vector<int> ports{1, 2};

    Result setFlow(int value)
    {
        if (value == 2)
            return Result::failure("two is unlucky");
        if (value == 3)
            return Result::failure(Result::Kind::Conflict, {}, "the pump is busy");
        if (value == 4)
            throw std::runtime_error("the pipe has burst");
        flow = value;
        return {};
    }
};

} // namespace

class ResultKindTest : public QObject
{
    Q_OBJECT
    using Kind = Result::Kind;

private Q_SLOTS:
    void initTestCase()
    {
        TypeBuilder<Valve> valve("KindValve");
        valve.field("serial", &Valve::serial, "ReadOnly");
        valve.field("flow", &Valve::flow).setter(&Valve::setFlow);
        valve.field("pin", &Valve::pin, "PasswordField");
        valve.field("ports", &Valve::ports, "EditFixedSize");
        IQ_VERIFY_OK(valve.registerType());
    }

    void anEditSaysWhyItFailed_data()
    {
        QTest::addColumn<QByteArray>("path");
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<int>("kind");
        const auto row = [](const char* path, const char* text, Kind kind) {
            QTest::addRow("%s = %s", path, text)
                << QByteArray(path) << QByteArray(text) << static_cast<int>(kind);
        };
        row("flow", "5", Kind::Success);
        row("flow", "2", Kind::Other);
        row("flow", "3", Kind::Conflict);
        row("flow", "4", Kind::Exception);
        row("flow", "many", Kind::InvalidText);
        row("pin", "many", Kind::InvalidText);
        row("ports[", "1", Kind::InvalidText);
        row("", "(flow=1", Kind::InvalidText);
        row("", "(flow=3)", Kind::Conflict);
        row("", "(serial=8)", Kind::ReadOnly);
        row("ports", "(1,2,3)", Kind::ReadOnly);
        row("serial", "8", Kind::ReadOnly);
        row("speed", "1", Kind::NotFound);
        row("ports[2]", "1", Kind::NotFound);
    }

    void anEditSaysWhyItFailed()
    {
        QFETCH(QByteArray, path);
        QFETCH(QByteArray, text);
        QFETCH(int, kind);
        Valve valve;
        const Result result = History(valve)[path.toStdString()].setText(text.toStdString());
        QVERIFY2(static_cast<int>(result.kind()) == kind, result.message().c_str());
    }

    void aHandleSaysWhyItCannotBeUsed()
    {
        auto valve = std::make_shared<Valve>();
        const EditSession session({Target(valve)});
        QCOMPARE(session.handle("serial").editability().kind(), Kind::ReadOnly);
        QCOMPARE(session.handle("ports").append().kind(), Kind::ReadOnly);
        QCOMPARE(session.handle("speed").status().kind(), Kind::NotFound);
        valve.reset();
        QCOMPARE(session.handle("flow").status().kind(), Kind::ObjectGone);
        QCOMPARE(session.handle("flow").setValue(5).kind(), Kind::ObjectGone);
    }

    void aKeyInUseIsADuplicate()
    {
        Everything all;
        all.tags = {{"a", 1}, {"b", 2}};
        const History edit(all);
        QCOMPARE(edit["tags"].insertKey("a").kind(), Kind::Duplicate);
        QCOMPARE(edit["words"].setText("(a,a)").kind(), Kind::Duplicate);
        QCOMPARE(edit["tags"].renameKey("b", "a").kind(), Kind::Duplicate);
    }

    void aWarningHasItsPathApart()
    {
        Result result;
        result.addWarning(Result::Warning{"rows[\"a: b\"]", "it is late: by far", Kind::TooLarge});
        result.addWarning("note: no path");
        const Result copy = result;
        result.addWarnings(result);

        QVERIFY(result && result.kind() == Kind::Success);
        QCOMPARE(copy.warnings().size(), 2U);
        QCOMPARE(result.warnings().size(), 4U);
        IQ_COMPARE_TEXT(result.warnings()[2], "rows[\"a: b\"]: it is late: by far");
        IQ_COMPARE_TEXT(result.warningDetails()[2].path, "rows[\"a: b\"]");
        QCOMPARE(result.warningDetails()[2].kind, Kind::TooLarge);
        IQ_COMPARE_TEXT(result.warningDetails()[3].path, "");
    }

    void aFailureIsNeverOfTheKindSuccess() { QVERIFY(!Result::failure(Kind::Success, {}, "no")); }
};

IQ_TEST_CLASS(ResultKindTest);
#include "resultkindtest.moc"
