import java.util.List;

/** Code on which a careless restyle changes the program. */
class Traps {
    /** @deprecated The compiler reads this comment. */
    int old = 1;
    int a, b; // a comment that ends early \u000a int hidden;

    int danglingElse(boolean p, boolean q) {
        if (p) { if (q) a++; } else b++;
        if (p) { for (;;) { if (q) break; } } else b--;
        if (p) { while (q) if (a > b) a--; } else { b += 2; }
        if (p) if (q) a = 1; else b = 2;
        if (p) { a = 3; } else { if (q) b = 4; }
        do{a++;}while(a<0);
        do a++; while (a < 0);
        if (p){return 1;}else{return 2;}
    }

    void loneBodies(boolean p) {
        if (p) { int unused = 1; }
        if (p) { class Local { } }
        if (p) { ; }
        for (a = 0; a < 2; a++) ;
        outer: for (int i = 0; i < 2; i++) { continue outer; }
        if (p) { { a++; } }
        Runnable r = () -> { if (p) a++; };
        switch (a) { case 1: if (p) a++; break; default: { b++; } }
    }

    void commentsAndBraces(boolean p) // before the brace
    {
        if (p) // why
        {
            a++; // and so
        } // done
        else /* otherwise */ { b++; /* more
            lines */ }
        while (a > 9) // down
            a--; // by one
        if (p) a++; /* a comment that
            goes on */ b++;
        int/**/c = a/* x */-/* y */-b, d = a+/**/+b;
        old = c + /* first */ /* second */ d;
    }

    boolean operators(Object o, int[] n) {
        a = a - -b; b = - - a; a -= -1; a += +b;
        a = b-- > 0 ? a++ + ++b : ~a;
        boolean same = o instanceof List<?> == a < -b;
        n[0] >>>= 1; n[0]<<=2;
        return same && !(a >= b) ||
            a
                != b;
    }

    String textBlocks() {
        String page = """
              <p>if (a) { b=1; }   // not a comment
            	tabbed
            """; String other = "x = {";
          return page + """
        two""" + other + '}';
    }

    enum Level { LOW { int rank() { return 0; } }, HIGH; int rank() { return 1; } }

    static { if (System.nanoTime() < 0) throw new Error(); }
}
