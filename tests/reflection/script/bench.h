#pragma once

#include "reflection/script/fixtures.h"
#include "support/testsuite.h"

namespace stage {

/// Two lamps, of which one or both are in a session that keeps its records and changes.
struct Bench
{
    explicit Bench(std::size_t selected = 1)
        : session(selected == 1
                      ? std::vector{inspeqt::Target::borrow(lamp)}
                      : std::vector{inspeqt::Target::borrow(lamp), inspeqt::Target::borrow(other)})
    {
        session.setUndoSink(
            [this](const inspeqt::UndoRecord& record) { records.push_back(record); });
        session.setChangeListener(
            [this](const inspeqt::Change& change) { paths.push_back(change.path()); });
    }

    inspeqt::RunResult run(std::string_view source) const
    {
        return inspeqt::Script(source).run(session);
    }
    /// The value's text, or else the message.
    std::string answer(std::string_view source) const
    {
        const inspeqt::RunResult result = run(source);
        return result ? result.text() : result.message();
    }
    std::vector<std::string> state() const { return session.handle("").texts(); }

    Lamp lamp;
    Lamp other;
    inspeqt::EditSession session;
    std::vector<inspeqt::UndoRecord> records;
    std::vector<std::string> paths;
};

inline const inspeqt::Function& lampFunction(std::string_view name)
{
    return *inspeqt::typeOf<Lamp>().findFunction(name);
}

/// Adds rows of a script and a text.
inline void addScripts(std::initializer_list<std::pair<const char*, const char*>> rows)
{
    QTest::addColumn<QByteArray>("script");
    QTest::addColumn<QByteArray>("expected");
    for (const auto& [script, expected] : rows)
        QTest::newRow(script) << QByteArray(script) << QByteArray(expected);
}

/// The row's script gives its text, as at most one step that undo and redo repeat exactly.
inline void checkAnswer()
{
    QFETCH(QByteArray, script);
    QFETCH(QByteArray, expected);
    Bench bench;
    const std::vector<std::string> before = bench.state();
    IQ_COMPARE_TEXT(bench.answer(script.toStdString()), expected.toStdString());
    const std::vector<std::string> after = bench.state();
    QCOMPARE(bench.records.size(), before == after ? 0U : 1U);
    for (inspeqt::UndoRecord& record : bench.records) {
        IQ_COMPARE_TEXT(record.undo().message(), "");
        IQ_COMPARE_TEXT(bench.state()[0], before[0]);
        IQ_COMPARE_TEXT(record.redo().message(), "");
        IQ_COMPARE_TEXT(bench.state()[0], after[0]);
    }
}

/// The row's script fails with its text, and leaves no trace.
inline void checkRefusal()
{
    QFETCH(QByteArray, script);
    QFETCH(QByteArray, expected);
    const Bench bench;
    const std::vector<std::string> before = bench.state();
    IQ_VERIFY_FAILS(bench.run(script.toStdString()), expected.toStdString());
    IQ_COMPARE_TEXT(bench.state()[0], before[0]);
    QVERIFY(bench.records.empty() && bench.paths.empty());
}

} // namespace stage
