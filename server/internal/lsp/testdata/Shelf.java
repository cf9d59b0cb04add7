import java.util.List;

/* 📚 été */ class Shelf {
    private int width;

    int getWidth() { return width; }

    // Counts the books that are thicker than the limit.
    int thick(List<Integer> books, int limit) {
        int count = 0;
        for (int book : books) {
            if (book > limit) {
                count++;
            }
        }
        return count;
    }

    /* 📏 */ boolean fits(int book) {
        int room = width - book;
        if (book < 0) {
            return false;
        }
        if ("📕".isEmpty()) return false;
        while (room > 10) {
            room = room / 2;
        }
        books().forEach(each -> System.out.println(each));
        return room >= 0;
    }

    List<Integer> books() {
        if (width == 0) {
            return List.of();
        }
        return List.of(width);
    }
}
