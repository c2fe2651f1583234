#include "commands.h"

#include "catalog.h"

#include <inspeqt/listing.h>

namespace app {

using namespace inspeqt;

namespace {

void print(const std::string& text)
{
    std::fwrite(text.data(), 1, text.size(), stdout);
}

bool list(const DocumentFile& file, const QStringList& categories)
{
    const ObjectRef object = file.target().object();
    QStringList known;
    for (const Property& property : object.type()->properties())
        known += QString::fromStdString(property.category());
    known.removeDuplicates();
    if (!report(file.path(), checkCategories(categories, known)))
        return false;

    std::vector<std::string> chosen;
    for (const QString& category : categories)
        chosen.push_back(category.toStdString());
    std::string text;
    const Result listed = appendListing(text, object, chosen);
    print(text);
    return report(file.path(), listed) && listed.warnings().empty();
}

bool get(const DocumentFile& file, const QString& path)
{
    const PropertyHandle value = EditSession({file.target()}).handle(path.toStdString());
    if (!report(file.path(), value.status()))
        return false;
    print(value.text() + '\n');
    return true;
}

bool save(DocumentFile& file, const QString& path)
{
    QByteArray bytes;
    return report(path, file.serialize(bytes)) && report(path, file.write(path, bytes));
}

bool set(DocumentFile& file, const QStringList& assignments, const QString& output)
{
    bool isChanged = false;
    EditSession session({file.target()});
    session.setChangeListener([&](const Change& change) {
        isChanged = true;
        file.follow(change);
    });
    for (const QString& assignment : assignments) {
        const qsizetype split = endOfPath(assignment, u'=');
        const PropertyHandle value = session.handle(assignment.first(split).toStdString());
        Result outcome = value.setText(assignment.sliced(split + 1).toStdString());
        if (outcome && value.metadata().flag("Transient")) {
            outcome = Result::failure(
                value.path(),
                CommandLine::tr("it is transient: files do not hold it").toStdString());
        }
        if (!report(file.path(), outcome))
            return false;
    }
    if (output.isEmpty())
        return !isChanged || save(file, file.path());
    return save(file, output);
}

bool perform(const CommandLine& line, const ReadOptions& options)
{
    DocumentFile file;
    if (line.command == Command::New)
        return report({}, file.create(*options.type, options.encoding)) && save(file, line.output);

    const Result opened = file.open(line.operands.first(), options);
    if (!report(file.path(), opened))
        return false;
    switch (line.command) {
    case Command::List:
        return list(file, line.categories);
    case Command::Get:
        return get(file, line.operands[1]);
    case Command::Set:
        return set(file, line.operands.sliced(1), line.output);
    default:
        return opened.warnings().empty();
    }
}

} // namespace

ExitStatus runCommand(const CommandLine& line, const ReadOptions& options)
{
    const bool isDone = perform(line, options);
    if (std::fflush(stdout) != 0 || std::ferror(stdout)) {
        printError(CommandLine::tr("standard output cannot be written"));
        return ExitStatus::BadInput;
    }
    return isDone ? ExitStatus::Done : ExitStatus::BadInput;
}

} // namespace app
