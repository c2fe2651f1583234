#pragma once

#include <inspeqt/annotations.h>

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QVariant>

namespace requests {

IQ_STRUCT()
struct Request
{
    IQ_PROPERTY()
    QJsonObject headers;
    IQ_PROPERTY()
    QJsonArray ids;
    IQ_PROPERTY()
    QJsonValue token;
    IQ_PROPERTY()
    QJsonDocument body;
    IQ_PROPERTY()
    QVariant extra;
};

} // namespace requests
