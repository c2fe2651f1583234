#pragma once

#include "base/low.h"
#include "edit/high.h"

#include <QLineEdit>
#include <QString>

inline bool isHidden(const Metadata& metadata)
{
    return metadata.flag("Hiden");
}
