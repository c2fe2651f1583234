// The Content of a table, in CSV, TSV or JSON.

#include "document/content.h"

#include <inspeqt/tabledocument.h>

#include <QFileInfo>

namespace app {

using namespace inspeqt;

namespace {

std::optional<TableFormat> formatNamedBy(const QString& path)
{
    const QString suffix = QFileInfo(path).suffix().toLower();
    if (suffix == u"json")
        return TableFormat::Json;
    if (suffix == u"csv")
        return TableFormat::Csv;
    if (suffix == u"tsv")
        return TableFormat::Tsv;
    return std::nullopt;
}

class TableContent : public Content
{
public:
    Result create(const ContentOptions& options) override
    {
        return m_document.create(*options.type,
                                 formatNamedBy(options.path).value_or(TableFormat::Csv));
    }

    Result load(std::string text, const ContentOptions& options) override
    {
        const std::size_t start = text.find_first_not_of(" \t\r\n");
        const bool isArray = start != std::string::npos && text[start] == '[';
        const TableFormat format =
            formatNamedBy(options.path).value_or(isArray ? TableFormat::Json : TableFormat::Csv);
        return m_document.load(
            std::move(text),
            {.rowType = options.type, .format = format, .progress = inFractions(options.progress)});
    }

    bool isTable() const override { return true; }
    Target target() const override { return m_document.target(); }
    const Type* type() const override
    {
        return m_document.isTyped() ? m_document.table().rowType() : nullptr;
    }
    QStringList categories() const override { return categoriesOf(m_document.table().rowType()); }
    void setSchema(const JsonSchema& schema) override { m_document.setSchema(schema); }
    void follow(const Change&) override {}

    Result assign(const PropertyHandle& value, const std::string& text) override
    {
        // An empty cell is how a table says None.
        const Type* declared = value.type();
        const bool unsets = text.empty() && declared && declared->kind() == TypeKind::Optional;
        Result outcome = value.setText(unsets ? "None" : text);
        if (outcome)
            m_document.acceptValue(value.path());
        return outcome;
    }

    Problems formatProblems(std::size_t most) override
    {
        Problems problems = problemsIn(m_document.problems(most));
        if (problems.size() > most)
            problems.back().count = m_document.problemCount() - most;
        return problems;
    }

    Problems violations(std::size_t most) const override
    {
        return problemsIn(m_document.violations(most));
    }

    bool isConvertedFor(const QString& path) const override
    {
        return formatFor(path) != m_document.format();
    }

    Result serialize(const QString& path, Conversion conversion, Serialized& made) const override
    {
        SavedTable saved = m_document.save(formatFor(path),
                                           conversion == Conversion::Force ? ValueChanges::Accept
                                                                           : ValueChanges::Refuse);
        made = {std::move(saved.text), {}, !saved.outcome && saved.changesValues};
        for (const std::string& note : saved.notes)
            made.notes += QString::fromStdString(note);
        return saved.outcome;
    }

private:
    TableFormat formatFor(const QString& path) const
    {
        return formatNamedBy(path).value_or(m_document.format());
    }

    TableDocument m_document;
};

} // namespace

std::unique_ptr<Content> Content::makeTable()
{
    return std::make_unique<TableContent>();
}

bool namesSpreadsheet(const QString& path)
{
    return formatNamedBy(path).value_or(TableFormat::Json) != TableFormat::Json;
}

bool namesTableFormat(const QString& path)
{
    return formatNamedBy(path).has_value();
}

} // namespace app
