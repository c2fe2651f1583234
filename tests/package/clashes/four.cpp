namespace {

constexpr int width = 2;

} // namespace

double half(double number)
{
    return number / 2;
}

double fourth()
{
    return half(width);
}
