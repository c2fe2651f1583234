#include "content.h"

#include <inspeqt/tabledocument.h>

#include <QCoreApplication>
#include <QFileInfo>

namespace app {

using namespace inspeqt;

namespace {

std::function<bool(const LoadProgress&)> inFractions(const Progress& progress)
{
    if (!progress)
        return nullptr;
    return [progress](const LoadProgress& step) {
        return progress(static_cast<double>(step.done)
                        / static_cast<double>(std::max<std::size_t>(step.total, 1)));
    };
}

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

QStringList categoriesOf(const Type* type)
{
    QStringList categories;
    if (type) {
        for (const Property& property : type->properties())
            categories += QString::fromStdString(property.category());
    }
    categories.removeDuplicates();
    return categories;
}

class JsonContent : public Content
{
    Q_DECLARE_TR_FUNCTIONS(app::JsonContent)

public:
    Result create(const ContentOptions& options) override
    {
        return m_document.create(*options.type);
    }

    Result load(std::string text, const ContentOptions& options) override
    {
        m_size = text.size();
        Result loaded = m_document.load(std::move(text),
                                        {.type = options.type,
                                         .misfits = options.misfits,
                                         .progress = inFractions(options.progress)});
        m_faults = problemsIn(loaded);
        return loaded;
    }

    bool isTable() const override { return false; }
    Target target() const override { return m_document.target(); }
    const Type* type() const override { return m_document.type(); }
    QStringList categories() const override
    {
        QStringList categories = categoriesOf(type());
        if (!type() && !m_schema.isNull()) {
            const PropertyHandle root = EditSession({target()}).handle({});
            for (const std::string& key : root.keys()) {
                const Metadata metadata = root.entry(key).metadata();
                if (metadata.contains("Category"))
                    categories += QString::fromStdString(std::string(metadata.value("Category")));
            }
        }
        categories.removeDuplicates();
        return categories;
    }
    QString unknownType() const override
    {
        return QString::fromStdString(m_document.unknownTypeName());
    }
    QString schemaReference() const override
    {
        return QString::fromStdString(m_document.schemaReference());
    }
    void setSchema(const JsonSchema& schema) override
    {
        m_schema = schema;
        m_document.setSchema(schema);
    }

    void follow(const Change& change) override
    {
        m_document.follow(change);
        // Edits mend faults and move them, but bring none into a file that had none.
        m_areFaultsStale = m_areFaultsStale || !m_faults.empty() || m_hasMendedFaults;
    }

    Result assign(const PropertyHandle& value, const std::string& text) override
    {
        if (!m_schema.isNull() && !type())
            addMissingSteps(value);
        Result outcome = value.setText(text);
        if (const Type* owner = value.parent().contentType();
            !type() && !value.isValid() && owner && owner->kind() == TypeKind::Map) {
            outcome.addWarning(tr("to add a member, set its object: %1=(NAME=VALUE)")
                                   .arg(QString::fromStdString(value.parent().path()))
                                   .toStdString());
        }
        return outcome;
    }

    Problems faults() override
    {
        // Only a load finds them, and that of a large file is too slow to follow each edit.
        constexpr std::size_t largestReloaded = 4 << 20;
        std::string text;
        if (std::exchange(m_areFaultsStale, false) && m_size <= largestReloaded
            && serialize({}, text)) {
            m_faults = problemsIn(JsonDocument().load(
                std::move(text), {.type = type(), .misfits = JsonMisfits::Keep}));
            m_hasMendedFaults = true;
        }
        return m_faults;
    }

    Problems violations() const override
    {
        Problems problems;
        if (std::string text; !type())
            append(problems, m_document.problems());
        else if (!m_schema.isNull() && serialize({}, text))
            append(problems, m_schema.validate(text));
        return problems;
    }

    Result serialize(const QString& path, std::string& text) const override
    {
        if (namesSpreadsheet(path))
            return failure(tr("only a table can be saved in this format; --table opens one"));
        Result outcome;
        text = m_document.toText(&outcome);
        return outcome;
    }

private:
    /// A member that the file lacks comes in with the schema's default, and so with the right kind.
    static void addMissingSteps(const PropertyHandle& value)
    {
        const std::string path = value.path();
        if (value.isValid() || path.empty())
            return;
        const PropertyHandle owner = value.parent();
        addMissingSteps(owner);
        const std::string step = path.substr(owner.path().size());
        if (step.starts_with("[\""))
            owner.insertKey(step.substr(1, step.size() - 2));
        else if (!step.starts_with('['))
            owner.insertKey(step.substr(step.starts_with('.') ? 1 : 0));
    }

    JsonDocument m_document;
    JsonSchema m_schema;
    std::size_t m_size = 0;
    Problems m_faults;
    bool m_areFaultsStale = false;
    bool m_hasMendedFaults = false;
};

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
    void setSchema(const JsonSchema& schema) override { m_schema = schema; }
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

    Problems faults() override
    {
        Problems problems;
        append(problems, m_document.problems());
        return problems;
    }

    /// A schema describes the table's JSON form, whichever it has.
    Problems violations() const override
    {
        Problems problems;
        if (Result outcome; !m_schema.isNull())
            append(problems, m_schema.validate(m_document.toText(TableFormat::Json, &outcome)));
        return problems;
    }

    bool isConvertedFor(const QString& path) const override
    {
        return formatFor(path) != m_document.format();
    }

    Result serialize(const QString& path, std::string& text) const override
    {
        Result outcome;
        text = m_document.toText(formatFor(path), &outcome);
        return outcome;
    }

private:
    TableFormat formatFor(const QString& path) const
    {
        return formatNamedBy(path).value_or(m_document.format());
    }

    TableDocument m_document;
    JsonSchema m_schema;
};

} // namespace

std::unique_ptr<Content> Content::make(const ContentOptions& options)
{
    if (options.isTable)
        return std::make_unique<TableContent>();
    return std::make_unique<JsonContent>();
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
