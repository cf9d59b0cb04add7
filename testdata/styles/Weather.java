import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.Month;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

public record Weather(List<Weather.Observation> observations) {
    public enum Season { WINTER, SPRING, SUMMER, AUTUMN }

    public record Observation(LocalDate date, double temperature, double rainfall) {
        static Observation parse(String row) {
            var columns = row.split(",");
            return new Observation(LocalDate.parse(columns[0]), Double.parseDouble(columns[1]), Double.parseDouble(columns[2]));
        }

        Season season() {
            return switch (date.getMonth()) {
                case DECEMBER, JANUARY, FEBRUARY -> Season.WINTER;
                case MARCH, APRIL, MAY -> Season.SPRING;
                case JUNE, JULY, AUGUST -> Season.SUMMER;
                default -> Season.AUTUMN;
            };
        }
    }

    public static Weather read(Path measurements) throws IOException {
        try (var rows = Files.lines(measurements)) {
            return new Weather(rows.skip(1).filter(row -> !row.isBlank()).map(Observation::parse).toList());
        }
    }

    public Map<Season, Double> meanTemperatureBySeason() {
        return observations.stream()
                .collect(Collectors.groupingBy(Observation::season, TreeMap::new, Collectors.averagingDouble(Observation::temperature)));
    }

    public Optional<Month> wettestMonth() {
        return observations.stream()
                .collect(Collectors.groupingBy(observation -> observation.date().getMonth(), Collectors.summingDouble(Observation::rainfall)))
                .entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey);
    }

    public List<LocalDate> warmestDays(int howMany) {
        return observations.stream()
                .sorted(Comparator.comparingDouble(Observation::temperature).reversed())
                .limit(howMany)
                .map(Observation::date)
                .toList();
    }
}
