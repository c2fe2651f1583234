#pragma once

// Translation and failure messages for the code below Inspector.

#include <inspeqt/result.h>

#include <QCoreApplication>

namespace inspeqt::detail {

/// Translates in the context of Inspector::tr(), without that class's header.
struct Tr
{
    Q_DECLARE_TR_FUNCTIONS(inspeqt::Inspector)
};

/// Returns a failure that has a translated cause and no path.
inline Result refusal(const QString& cause, Result::Kind kind = Result::Kind::Other)
{
    return Result::failure(kind, {}, cause.toStdString());
}

/// Returns the failure for text that names nothing in a list.
inline Result noSuchChoice(const QString& typed)
{
    return refusal(Tr::tr("“%1” is not one of the choices.").arg(typed.trimmed()),
                   Result::Kind::NotFound);
}

} // namespace inspeqt::detail
