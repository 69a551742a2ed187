for (int i = 0; i < count; i++) {
    total += prices[i] * amounts[i];
}
