#pragma once

#include "support/testsuite.h"
#include "vault.h"

#include <inspeqt/result.h>

#include <algorithm>

/// The tests write JSON with single quotes.
inline std::string json(std::string text)
{
    std::replace(text.begin(), text.end(), '\'', '"');
    return text;
}

inline QString allOf(const inspeqt::Result& result)
{
    std::string text = result ? "" : result.message();
    for (const std::string& warning : result.warnings())
        text += '\n' + warning;
    return QString::fromStdString(text);
}

inline QString allOf(const std::vector<inspeqt::Result>& results)
{
    QString text;
    for (const inspeqt::Result& result : results)
        text += allOf(result) + u'\n';
    return text;
}

/// Passes for a text that has `part` in it, and no secret.
#define IQ_VERIFY_DISCREET(expression, part)                                                       \
    do {                                                                                           \
        const QString said = (expression);                                                         \
        QVERIFY2(said.contains(QLatin1String(part)) && !said.contains(u"sesame")                   \
                     && !said.contains(u"4711"),                                                   \
                 qPrintable(said));                                                                \
    } while (false)
