/** Chooses lunch by instant runoff: drop the least popular dish until one has most of the votes. */
public class Election {
    /** Each ballot ranks the four candidates, best first. */
    static final int[][] BALLOTS = {
        {0, 1, 2, 3}, {0, 2, 1, 3}, {0, 1, 3, 2}, {0, 3, 2, 1},
        {1, 2, 0, 3}, {1, 2, 3, 0}, {1, 0, 2, 3},
        {2, 1, 0, 3}, {2, 1, 3, 0},
        {3, 1, 2, 0},
    };

    static final String[] CANDIDATES = {"Pizza", "Curry", "Tacos", "Salad"};

    public static void main(String[] args) {
    }
}
