#pragma once

#include "support/testsuite.h"
#include "support/types/filetypes.h"

#include <inspeqt/json.h>
#include <inspeqt/reflection.h>

#include <QJsonDocument>

#include <algorithm>

/// Without any white space, so that an expectation fits on a line.
inline std::string compact(std::string json)
{
    std::erase_if(json, [](char character) { return character == ' ' || character == '\n'; });
    return json;
}

/// Passes if the text holds `part`, and else prints the text.
#define IQ_VERIFY_HOLDS(text, part)                                                                \
    do {                                                                                           \
        const std::string& whole = (text);                                                         \
        QVERIFY2(whole.find(part) != std::string::npos, whole.c_str());                            \
    } while (false)

/// Saves `from` and loads `to`, with no warning, by way of text that Qt's strict parser takes.
#define IQ_ROUND_TRIP(from, to)                                                                    \
    do {                                                                                           \
        inspeqt::Result saving;                                                                    \
        const std::string saved = inspeqt::toJson(from, &saving);                                  \
        IQ_COMPARE_TEXT(saving.message(), "");                                                     \
        QVERIFY2(QJsonDocument::fromJson(QByteArray::fromStdString(saved)).isObject(),             \
                 saved.c_str());                                                                   \
        IQ_COMPARE_TEXT(inspeqt::fromJson(saved, to).message(), "");                               \
    } while (false)
