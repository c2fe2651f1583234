#include "commands.h"

#include "catalog.h"

#include <inspeqt/listing.h>
#include <inspeqt/script.h>
#include <inspeqt/secrets.h>

#include <QHash>

namespace app {

using namespace inspeqt;

namespace {

void print(const std::string& text)
{
    std::fwrite(text.data(), 1, text.size(), stdout);
}

bool save(Document& document, const QString& path)
{
    QByteArray bytes;
    if (!report(path, document.serialize(path, bytes)))
        return false;
    const bool isUnchanged =
        path == document.path() && document.hasFingerprint(fingerprintOf(bytes));
    return isUnchanged || report(path, document.write(path, bytes));
}

/// The edits of one command. They may pass through states that the schema forbids, and are saved
/// only if they end with no violation that the file did not have before.
class Editing
{
public:
    explicit Editing(Document& document)
        : m_document(document)
        , m_session({document.content().target()})
    {
        for (const Problem& problem : document.content().violations(SIZE_MAX))
            ++m_oldViolations[problem.message];
        m_session.setChangeListener(
            [&document](const Change& change) { document.content().follow(change); });
    }

    const EditSession& session() const { return m_session; }

    bool saveTo(const QString& path) const
    {
        bool isValid = true;
        QHash<QString, int> old = m_oldViolations;
        const Problems violations = m_document.content().violations(SIZE_MAX);
        constexpr std::size_t mostPrinted = JsonSchema::usualMostProblems;
        for (std::size_t i = 0; i < violations.size(); ++i) {
            const bool isNew = old[violations[i].message]-- <= 0;
            if (i < mostPrinted || (isNew && isValid))
                printError(violations[i].message, m_document.path());
            isValid = isValid && !isNew;
        }
        if (violations.size() > mostPrinted)
            printError(CommandLine::tr("there are %1 problems in all").arg(violations.size()),
                       m_document.path());
        if (!isValid)
            printError(CommandLine::tr("not saved: the edits break the schema"), path);
        return isValid && save(m_document, path);
    }

private:
    Document& m_document;
    EditSession m_session;
    /// Those inside a secret can have one and the same message.
    QHash<QString, int> m_oldViolations;
};

bool list(const Document& document, const CommandLine& line)
{
    if (!line.categories.isEmpty()
        && !report(document.path(), line.checkCategories(document.content().categories())))
        return false;
    std::vector<std::string> chosen;
    for (const QString& category : line.categories)
        chosen.push_back(category.toStdString());
    std::string text;
    const Result listed = appendListing(text, document.content().target(), chosen);
    print(text);
    return report(document.path(), listed) && listed.warnings().empty();
}

bool get(const Document& document, const QString& path)
{
    const PropertyHandle value =
        EditSession({document.content().target()}).handle(path.toStdString());
    if (!report(document.path(), value.status()))
        return false;
    print(value.text() + '\n');
    return true;
}

bool set(Document& document, const QStringList& assignments, const QString& output)
{
    const Editing editing(document);
    for (const QString& assignment : assignments) {
        const qsizetype split = endOfPath(assignment, u'=');
        const PropertyHandle value =
            editing.session().handle(assignment.first(split).toStdString());
        Result outcome =
            document.content().assign(value, assignment.sliced(split + 1).toStdString());
        if (outcome && value.metadata().flag("Transient")) {
            outcome = Result::failure(
                value.path(),
                CommandLine::tr("it is transient: files do not hold it").toStdString());
        }
        if (!report(document.path(), withoutSecrets(outcome, document.content().target())))
            return false;
    }
    return editing.saveTo(output.isEmpty() ? document.path() : output);
}

bool run(Document& document, const QString& script, const QString& output)
{
    const Editing editing(document);
    const RunResult outcome = Script(script.toStdString()).run(editing.session());
    if (!report(document.path(), outcome) || (!output.isEmpty() && !editing.saveTo(output)))
        return false;
    if (outcome.hasValue())
        print(outcome.text() + '\n');
    return true;
}

/// The faults have been printed, as for every command.
bool check(const Document& document)
{
    const Problems violations = document.content().violations();
    for (const Problem& problem : violations)
        printError(problem.message, document.path());
    return violations.empty() && document.content().faults().empty() && !document.lacksType();
}

bool printSchema(const QString& name)
{
    const Type* type = nullptr;
    Result outcome = findDocumentType(name, type);
    if (outcome)
        print(toJsonSchema(*type, &outcome));
    return report({}, outcome);
}

bool create(const CommandLine& line)
{
    ReadOptions options = line.reading;
    options.isTable = options.isTable || namesSpreadsheet(line.output);
    Document document;
    return report({}, document.create(options)) && save(document, line.output);
}

bool perform(const CommandLine& line)
{
    if (line.command == Command::Schema)
        return printSchema(line.reading.type);
    if (line.command == Command::New)
        return create(line);

    Document document;
    const Result opened = document.open(line.operands.first(), line.reading);
    for (const QString& note : document.notes())
        printError(note, document.path());
    if (!report(document.path(), opened))
        return false;
    switch (line.command) {
    case Command::List:
        return list(document, line);
    case Command::Get:
        return get(document, line.operands[1]);
    case Command::Set:
        return set(document, line.operands.sliced(1), line.output);
    case Command::Run:
        return run(document, line.operands[1], line.output);
    case Command::Convert:
        return save(document, line.output);
    default:
        return check(document);
    }
}

} // namespace

ExitStatus runCommand(const CommandLine& line)
{
    const bool isDone = perform(line);
    if (std::fflush(stdout) != 0 || std::ferror(stdout)) {
        printError(CommandLine::tr("standard output cannot be written"));
        return ExitStatus::BadInput;
    }
    return isDone ? ExitStatus::Done : ExitStatus::BadInput;
}

} // namespace app
