double dot(const double *a, const double *b, int n) {
    double sum = 0;
    for (int k = 0; k < n; k++) { sum += a[k]*b[k]; }
    return sum;
}

double energy(const double *v, int n) {
    double e = 0;
    for (int j = 0; j < n; j++) {
        e += v[j] * v[j];
    }
    return e;
}

void scale(double *v, int n, double by) {
    while (n > 0) v[--n] *= by;
}
