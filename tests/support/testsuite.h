#pragma once

// Lets one executable run many test classes: `tst_core`, `tst_core PathTest`, or
// `tst_core PathTest parsesKeys`. Qt Test's options may follow. Windows are off screen unless
// QT_QPA_PLATFORM says otherwise.

#include <QObject>
#include <QTest>

#include <memory>
#include <string>

namespace support {

bool addTestClass(const char* name, std::unique_ptr<QObject> (*create)());

} // namespace support

#define IQ_TEST_CLASS(Class)                                                                       \
    [[maybe_unused]] static const bool added##Class = support::addTestClass(                       \
        #Class, []() -> std::unique_ptr<QObject> { return std::make_unique<Class>(); })

/// Passes for a successful Result, and else prints its message.
#define IQ_VERIFY_OK(expression)                                                                   \
    do {                                                                                           \
        const auto& outcome = (expression);                                                        \
        QVERIFY2(outcome, outcome.message().c_str());                                              \
    } while (false)

/// Passes for a failed Result whose message contains `part`.
#define IQ_VERIFY_FAILS(expression, part)                                                          \
    do {                                                                                           \
        const auto& outcome = (expression);                                                        \
        QVERIFY2(!outcome, "it succeeded");                                                        \
        QVERIFY2(outcome.message().find(part) != std::string::npos, outcome.message().c_str());    \
    } while (false)

/// QCOMPARE for UTF-8 strings of any standard kind, which prints both on a failure.
#define IQ_COMPARE_TEXT(actual, expected)                                                          \
    QCOMPARE(QByteArray::fromStdString(std::string(actual)),                                       \
             QByteArray::fromStdString(std::string(expected)))
