class Everywhere {
    int f(int x) {
        if (x > 1) { x++; }
        if (x > 2) { x++; }
        if (x > 3) { x++; }
        if (x > 4) { x++; }
        if (x > 5) { x++; }
        if (x > 6) { x++; }
        if (x > 7) { x++; }
        if (x > 8) { x++; }
        if (x > 9) { x++; }
        if (x > 10) // \u000d x--;
            x++;
        if (x > 11) { // \uuu000A x *= 2;
            x++;
        }
        if (x > 12) /* \u002a/ x -= 3; /* */
            x++;
        // x = 1; \u000a x += 7;
        // x = 2; \\u000a x += 8;
        /* *\u002f x += 9; // */
        \u002f\u002f x += 10;
        x += "a\u0022.length() + \u0022 = // b".length();
        return x;
    }
}
