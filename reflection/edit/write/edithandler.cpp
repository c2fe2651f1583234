// The public calls of Edit, EditAnswer and EditRequest.

#include "edit/write/requestdata.h"

namespace inspeqt {

using namespace detail;

namespace {

const EditData::Values& valuesAt(const EditData& data, std::size_t target)
{
    static const EditData::Values none = {};
    return target < data.values.size() ? data.values[target] : none;
}

Edit batchOf(const std::vector<Edit>& edits)
{
    auto data = std::make_shared<EditData>();
    data->arguments.operation = EditOperation::Batch;
    std::set<const TargetData*> seen;
    for (const Edit& edit : edits) {
        data->isSecret = data->isSecret || edit.isSecret();
        for (const Target& target : edit.targets()) {
            if (seen.insert(TargetData::of(target)).second)
                data->targets.push_back(target);
        }
    }
    return EditData::make(std::move(data));
}

} // namespace

bool detail::EditData::isAssignment() const
{
    return arguments.operation == EditOperation::Assign
        || arguments.operation == EditOperation::Reset
        || arguments.operation == EditOperation::SetType;
}

EditRequest detail::RequestData::publish(const std::shared_ptr<RequestData>& request)
{
    return {request->edits.size() == 1 ? request->edits.front() : batchOf(request->edits),
            std::make_shared<RequestToken>(request)};
}

void detail::RequestData::putAnswer(const EditAnswer& given)
{
    {
        const std::scoped_lock lock(m_mutex);
        if (m_answer || given.kind() == EditAnswer::Kind::Later)
            return;
        m_answer = given;
        if (!m_isWaiting)
            return;
    }
    if (wake)
        tryRun([this] { wake(); });
}

std::optional<EditAnswer> detail::RequestData::answer() const
{
    const std::scoped_lock lock(m_mutex);
    return m_answer;
}

std::optional<EditAnswer> detail::RequestData::startWaiting()
{
    const std::scoped_lock lock(m_mutex);
    m_isWaiting = !m_answer;
    return m_answer;
}

detail::RequestToken::RequestToken(std::shared_ptr<RequestData> data)
    : request(std::move(data))
{
}

detail::RequestToken::~RequestToken()
{
    tryRun([this] { request->putAnswer(EditAnswer::refuse("the program gave no answer")); });
}

Edit::Edit(std::shared_ptr<const EditData> data)
    : d(std::move(data))
{
}

EditOperation Edit::operation() const
{
    return d->arguments.operation;
}

const std::string& Edit::path() const
{
    return d->event.path;
}

const std::vector<Target>& Edit::targets() const
{
    return d->targets;
}

Value Edit::oldValue(std::size_t target) const
{
    return valuesAt(*d, target).oldValue;
}

Value Edit::newValue(std::size_t target) const
{
    return valuesAt(*d, target).newValue;
}

std::string Edit::oldText(std::size_t target) const
{
    return valuesAt(*d, target).oldText;
}

std::string Edit::newText(std::size_t target) const
{
    return valuesAt(*d, target).newText;
}

bool Edit::isSecret() const
{
    return d->isSecret;
}

std::size_t Edit::index() const
{
    return d->arguments.index;
}

std::size_t Edit::newIndex() const
{
    return d->arguments.newIndex;
}

std::size_t Edit::newSize() const
{
    return d->arguments.newSize;
}

const std::string& Edit::key() const
{
    return d->arguments.key;
}

const std::string& Edit::newKey() const
{
    return d->arguments.newKey;
}

const Type* Edit::contentType() const
{
    return d->arguments.contentType;
}

const Function* Edit::function() const
{
    return d->arguments.function;
}

EditAnswer::EditAnswer(Kind kind, Result result)
    : m_kind(kind)
    , m_result(std::move(result))
{
}

EditAnswer EditAnswer::proceed()
{
    return {Kind::Proceed, {}};
}

EditAnswer EditAnswer::done(Result outcome)
{
    const Kind kind = outcome ? Kind::Done : Kind::Refuse;
    return {kind, std::move(outcome)};
}

EditAnswer EditAnswer::refuse(std::string cause)
{
    if (cause.empty())
        cause = "the program refused it";
    return {Kind::Refuse, Result::failure(std::move(cause))};
}

EditAnswer EditAnswer::later()
{
    return {Kind::Later, {}};
}

EditRequest::EditRequest(Edit summary, std::shared_ptr<RequestToken> token)
    : Edit(std::move(summary))
    , m_token(std::move(token))
{
}

EditPhase EditRequest::phase() const
{
    return m_token->request->phase;
}

const std::string& EditRequest::label() const
{
    return m_token->request->label;
}

const std::vector<Edit>& EditRequest::edits() const
{
    return m_token->request->edits;
}

std::uint64_t EditRequest::id() const
{
    return m_token->request->group->id;
}

bool EditRequest::isTransaction() const
{
    return m_token->request->group->isTransaction;
}

Result EditRequest::apply(UndoRecord* record) const
{
    // A listener may drop this request.
    const std::shared_ptr<RequestToken> token = m_token;
    Result result = token->request->apply();
    if (record)
        *record = token->request->record.value_or(UndoRecord());
    return result;
}

Result EditRequest::undo() const
{
    const std::shared_ptr<RequestData> request = m_token->request;
    if (!request->isApplied)
        return Result::failure(path(), "the edit has not been made");
    return request->record ? request->record->undo() : Result();
}

void EditRequest::answer(const EditAnswer& answer) const
{
    const std::shared_ptr<RequestData> request = m_token->request;
    request->putAnswer(answer);
}

} // namespace inspeqt
