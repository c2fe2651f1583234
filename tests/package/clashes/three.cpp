// With four.cpp, files of one folder whose local names clash. Only clang-tidy compiles them.

namespace {

constexpr int width = 1;

int half(int number)
{
    return number / 2;
}

} // namespace

int third()
{
    return half(width);
}
