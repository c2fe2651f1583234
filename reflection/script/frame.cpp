// Frame, through which a custom thunk takes its arguments.

#include "base/failure.h"
#include "script/calls.h"
#include "types/typefactory.h"

#include <inspeqt/editsession.h>

namespace inspeqt {
namespace detail {
namespace {

/// The property by which a value is its own container.
const Property& selfProperty(const Type& type)
{
    return madeOnce(&type, [&]() -> const Property& {
        auto data = PropertyData::make("value");
        data->offset = 0;
        return PropertyData::publish(std::move(data), type, type);
    });
}

const Parameter& parameterOf(const Function& function, std::size_t index)
{
    return FunctionData::of(function).parameters[index];
}

} // namespace

void FrameAccess::prepareOutArguments(Frame& frame)
{
    for (std::size_t i = 0; i < frame.m_arguments.size(); ++i) {
        if (parameterOf(frame.m_function, i).passing != Passing::In)
            frame.m_source->prepareWrite(i);
    }
}

void* FrameAccess::callable(const Frame& frame)
{
    return FunctionData::of(frame.m_function).callable.get();
}

} // namespace detail

using namespace detail;

ObjectRef Frame::object() const
{
    if (!m_context)
        return {};
    const ObjectRef object(m_context, *m_function.declaringType());
    return m_function.isConst() ? constRef(object) : object;
}

void Frame::stepCompiledIn()
{
    if (m_next == m_arguments.size())
        throw Failure("its thunk takes more arguments than the function has");
    ++m_next;
}

void Frame::finish() const
{
    if (m_next < m_arguments.size())
        throw Failure("its thunk has not taken the argument "
                      + parameterOf(m_function, m_next).name);
}

std::size_t Frame::mostRecentIndex() const
{
    if (m_next == 0)
        throw Failure("its thunk asks for an argument before stepCompiledIn()");
    return m_next - 1;
}

ObjectRef Frame::mostRecentValue()
{
    const std::size_t index = mostRecentIndex();
    const ObjectRef& value = m_arguments[index];
    if (!value)
        return {};
    if (parameterOf(m_function, index).passing == Passing::In)
        return constRef(value);
    if (m_source)
        m_source->prepareWrite(index);
    return value;
}

const Property* Frame::mostRecentProperty() const
{
    const Type* type = m_next == 0 ? nullptr : m_arguments[m_next - 1].type();
    if (!type)
        return nullptr;
    const Property* given = m_source ? m_source->sourcePropertyOf(m_next - 1).property : nullptr;
    return given ? given : &selfProperty(*type);
}

void* Frame::mostRecentPropertyAddress()
{
    if (m_next == 0)
        return nullptr;
    // Nothing keeps a thunk from writing through this, whatever it has declared.
    if (m_source)
        m_source->prepareWrite(m_next - 1);
    return m_arguments[m_next - 1].address();
}

ObjectRef Frame::mostRecentPropertyContainer()
{
    if (!mostRecentPropertyAddress())
        return {};
    const ObjectRef given =
        m_source ? m_source->sourcePropertyOf(m_next - 1).container : ObjectRef();
    return given ? given : m_arguments[m_next - 1];
}

PropertyHandle Frame::mostRecentHandle()
{
    const std::size_t index = mostRecentIndex();
    if (!m_arguments[index])
        return {};
    if (m_source) {
        if (std::optional<PropertyHandle> handle = m_source->handleTo(index))
            return std::move(*handle);
    }
    return EditSession({Target::borrow(mostRecentValue())}).handle({});
}

ObjectRef Frame::result() const
{
    return m_result ? ObjectRef(m_result, *m_function.returnType()) : ObjectRef();
}

void Frame::fail(std::string cause)
{
    check(Result::failure(std::move(cause)));
}

bool Frame::check(const Result& outcome)
{
    if (!outcome && m_outcome)
        m_outcome = outcome;
    return static_cast<bool>(outcome);
}

void Frame::refuse(ObjectRef value, const Type& wanted, const char* role) const
{
    const std::string recipient = role ? role : parameterOf(m_function, m_next - 1).name;
    const std::string actual = !value ? "there is none"
        : value.castTo(wanted)        ? "it is const"
                                      : "it is " + value.type()->name();
    throw Failure("its thunk takes " + recipient + " as " + wanted.name() + ", but " + actual);
}

} // namespace inspeqt
