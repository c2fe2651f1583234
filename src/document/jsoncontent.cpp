// The Content of a JSON file, typed or untyped.

#include "document/content.h"

#include <inspeqt/editsession.h>
#include <inspeqt/secrets.h>

#include <utility>

namespace app {

using namespace inspeqt;

namespace {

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
        m_mayNameSchema = mayHoldKey(text, "$schema");
        m_loading = m_document.load(std::move(text),
                                    {.type = options.type,
                                     .misfits = options.misfits,
                                     .progress = inFractions(options.progress)});
        m_hadProblems = !m_loading.warnings().empty();
        return m_loading;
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
    bool namesSchema() const override
    {
        // A typed object has no such member, but its text has.
        JsonDocument plain;
        if (type() && m_mayNameSchema) {
            Result outcome;
            plain.load(m_document.toText(&outcome), {.typing = JsonTyping::Untyped});
        }
        return m_mayNameSchema
            && EditSession({type() ? plain.target() : target()}).handle(R"(["$schema"])").isValid();
    }
    void setSchema(const JsonSchema& schema) override
    {
        m_schema = schema;
        m_document.setSchema(schema);
    }

    void follow(const Change& change) override
    {
        m_document.follow(change);
        // Edits mend format problems and move them, but bring none into a file that had none.
        m_areProblemsStale = m_hadProblems;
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

    Problems formatProblems(std::size_t) override
    {
        // Only a load finds them.
        Serialized made;
        if (std::exchange(m_areProblemsStale, false) && serialize({}, Conversion::Force, made)) {
            m_loading = JsonDocument().load(std::move(made.text),
                                            {.type = type(), .misfits = JsonMisfits::Keep});
        }
        // The schema may have come since.
        return problemsIn(withoutSecrets(m_loading, target()));
    }

    Problems violations(std::size_t most) const override
    {
        constexpr std::size_t usual = JsonSchema::usualMostProblems;
        std::vector<Result> found = m_document.problems();
        if (Serialized made;
            found.size() > usual && most > usual && serialize({}, Conversion::Force, made)) {
            found = m_schema.validate(made.text, most);
            for (Result& problem : found)
                problem = type() ? withoutSecrets(problem, target()) : problem;
        }
        return problemsIn(std::move(found));
    }

    Result serialize(const QString& path, Conversion, Serialized& made) const override
    {
        if (namesSpreadsheet(path))
            return failure(tr("only a table can be saved in this format; --table opens one"));
        Result outcome;
        made.text = m_document.toText(&outcome);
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
    Result m_loading;
    bool m_mayNameSchema = false;
    bool m_areProblemsStale = false;
    bool m_hadProblems = false;
};

} // namespace

bool mayHoldKey(const std::string& text, const std::string& key)
{
    return text.find('"' + key + '"') != std::string::npos
        || text.find("\\u00") != std::string::npos;
}

std::unique_ptr<Content> Content::makeJson()
{
    return std::make_unique<JsonContent>();
}

} // namespace app
