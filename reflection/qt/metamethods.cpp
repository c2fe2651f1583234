// Turns public slots and Q_INVOKABLE methods into reflected functions.

#include "base/failure.h"
#include "qt/metatypes.h"
#include "script/functiondata.h"

#include <QMetaMethod>

namespace inspeqt::detail {
namespace {

/// As many as QMetaMethod::invoke() takes.
constexpr int mostParameters = 10;

/// What is known of a method. An object's meta-object may go with it, so that one is not kept.
struct Method
{
    const QMetaObject* gadget = nullptr;
    int index = 0;
    bool isConst = false;
    QByteArray name;
    Metadata metadata;
    QList<QByteArray> parameterNames;
    QList<QByteArray> parameterTypeNames;
    /// Their `type` is found when the functions are first asked for.
    std::vector<Bridge> parameters;
    Bridge result;
};

void callMethod(void* context, Frame& frame, void* result)
{
    const auto& method = as<Method>(FrameAccess::callable(frame));
    const ObjectRef* given = FrameAccess::arguments(frame);
    std::list<NativeValue> natives;
    std::array<QGenericArgument, mostParameters> a;
    for (std::size_t i = 0; i < method.parameters.size(); ++i) {
        const Bridge& bridge = method.parameters[i];
        void* address = given[i].address();
        if (bridge.fillNative) {
            address = natives.emplace_back(bridge.metaType).get();
            bridge.fillNative(address, given[i].address());
        }
        a[i] = QGenericArgument(method.parameterTypeNames[qsizetype(i)].constData(), address);
    }

    const QMetaMethod target =
        (method.gadget ? method.gadget : as<QObject>(context).metaObject())->method(method.index);
    const bool isMapCopy = method.result.fillMapCopy != nullptr;
    void* answer = isMapCopy ? natives.emplace_back(method.result.metaType).get() : result;
    const QGenericReturnArgument returned(answer ? target.typeName() : nullptr, answer);
    const bool isCalled = method.gadget
        ? target.invokeOnGadget(context, returned, a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7],
                                a[8], a[9])
        : target.invoke(&as<QObject>(context), Qt::DirectConnection, returned, a[0], a[1], a[2],
                        a[3], a[4], a[5], a[6], a[7], a[8], a[9]);
    if (!isCalled)
        throw Failure("Qt could not call it");
    if (isMapCopy) {
        lifecycle(*method.result.type).destroy(result);
        method.result.construct(result, answer);
    }
}

/// Qt has no type for a reference, but may have one for what it refers to.
QMetaType parameterType(const QMetaMethod& method, int index)
{
    const QByteArray name = method.parameterTypeName(index);
    return name.endsWith('&') ? QMetaType::fromName(name.chopped(1))
                              : method.parameterMetaType(index);
}

bool isCallable(const QMetaMethod& method)
{
    bool knowsTypes = method.parameterCount() <= mostParameters;
    for (int i = 0; knowsTypes && i < method.parameterCount(); ++i)
        knowsTypes = parameterType(method, i).isValid();
    return knowsTypes && method.access() == QMetaMethod::Public
        && method.methodType() != QMetaMethod::Signal;
}

Method methodOf(const QMetaObject& metaObject, const QMetaMethod& source, Metadata metadata)
{
    Method method;
    method.gadget = metaObject.inherits(&QObject::staticMetaObject) ? nullptr : &metaObject;
    method.index = source.methodIndex();
    method.isConst = source.isConst();
    method.name = source.name().constData();
    method.metadata = std::move(metadata);
    method.parameterNames = ownCopies(source.parameterNames());
    method.parameterTypeNames = ownCopies(source.parameterTypes());
    for (int i = 0; i < source.parameterCount(); ++i)
        method.parameters.push_back({lastingType(parameterType(source, i))});
    if (source.returnType() != QMetaType::Void)
        method.result.metaType = lastingType(source.returnMetaType());
    return method;
}

std::unique_ptr<FunctionData> functionOf(Method method)
{
    auto function = std::make_unique<FunctionData>();
    function->name = method.name.toStdString();
    function->metadata = method.metadata;
    function->receiver = method.isConst ? Receiver::Const : Receiver::Mutable;
    function->thunk = &callMethod;
    for (Bridge& bridge : method.parameters) {
        const auto index = static_cast<qsizetype>(function->parameters.size());
        bridge = bridgeFor(bridge.metaType);
        Parameter& parameter = function->parameters.emplace_back();
        parameter.type = bridge.type;
        parameter.name = method.parameterNames[index].toStdString();
        if (parameter.name.empty() || parameter.name == returnValueName)
            parameter.name = "arg" + std::to_string(index + 1);
        // moc drops the & of a const reference, and so one that is left is written through.
        if (method.parameterTypeNames[index].endsWith('&') && !bridge.fillNative)
            parameter.passing = Passing::Out;
    }
    if (method.result.metaType.isValid())
        method.result = bridgeFor(method.result.metaType);
    if (!method.result.type || !lifecycle(*method.result.type).construct)
        method.result = {};
    function->result = method.result.type;
    function->callable = std::make_shared<Method>(std::move(method));
    return function;
}

/// Methods of one name, as moc also makes of default arguments, follow the first as its overloads.
Functions functionsOf(const std::vector<Method>& methods, const Type& type)
{
    Functions functions;
    std::map<QByteArray, FunctionData*> lastOfName;
    for (const Method& method : methods) {
        std::unique_ptr<FunctionData> data = functionOf(method);
        FunctionData* earlier = std::exchange(lastOfName[method.name], data.get());
        const Function& function = FunctionData::publish(std::move(data), &type);
        if (earlier)
            earlier->nextOverload = &function;
        else
            functions.push_back(&function);
    }
    return functions;
}

} // namespace

bool hasMetaMethod(const QMetaObject& metaObject, const QByteArray& name)
{
    for (int i = 0; i < metaObject.methodCount(); ++i) {
        if (metaObject.method(i).name() == name && isCallable(metaObject.method(i)))
            return true;
    }
    return false;
}

void addMetaMethods(const Type& type, const QMetaObject& metaObject)
{
    // Specifiers for an inherited method make a function that takes its place.
    const bool hasClassInfo = metaObject.classInfoOffset() < metaObject.classInfoCount();
    std::map<QByteArray, Metadata> specifiers;
    std::vector<Method> methods;
    for (int i = metaObject.methodCount() - 1; i >= (hasClassInfo ? 0 : metaObject.methodOffset());
         --i) {
        const QMetaMethod method = metaObject.method(i);
        if (!isCallable(method))
            continue;
        const auto [entry, isNew] = specifiers.try_emplace(method.name());
        if (isNew && hasClassInfo && metaObject.indexOfProperty(entry->first.constData()) < 0)
            entry->second =
                classInfo(metaObject, "inspeqt:" + entry->first, SpecifierSite::Function);
        if (i >= metaObject.methodOffset() || !entry->second.isEmpty())
            methods.push_back(methodOf(metaObject, method, entry->second));
    }
    std::ranges::reverse(methods);
    if (!methods.empty())
        addForeignFunctions(
            type, [methods = std::move(methods), &type] { return functionsOf(methods, type); });
}

} // namespace inspeqt::detail
