#pragma once

// The text in which a search looks for its words. The tree and the grid both get it from here.

#include "numbers/numberfield.h"

#include <inspeqt/propertyhandle.h>

#include <QLocale>

#include <unordered_map>

namespace inspeqt::detail {

/// Gives the searchable text of values that share a type and specifiers: a scalar both as it is
/// stored and as it is shown, and a struct's title. A password has none.
class ValueScanner
{
public:
    ValueScanner(const Type& type, Metadata metadata, const QLocale& locale);

    /// False if no value's text could hold the word, as no number's holds "lamp".
    bool mayShow(const QString& word) const;
    /// Appends the value's text in UTF-8, one form a line.
    void append(ObjectRef value, std::string& text);

private:
    enum class Form { None, Bool, Verbatim, Number, Enum, Title };

    Form m_form = Form::None;
    Metadata m_metadata;
    QLocale m_locale;
    std::optional<NumberField> m_number;
    std::string m_units;
    std::unordered_map<std::uint64_t, std::string> m_enumTexts;
};

/// Returns that text for each selected object, with the class that a pointer holds, or "None".
QString searchableText(const PropertyHandle& handle, const QLocale& locale);
/// Splits what the user typed in a search field into words.
QStringList searchWords(const QString& text);

} // namespace inspeqt::detail
