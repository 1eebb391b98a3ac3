#include "wherein/exchange/table.h"

#include <gmock/gmock.h>

#include <random>

#include "wherein/base/error.h"
#include "wherein/exchange/keyword_table.h"
#include "wherein/exchange/labelled_set.h"
#include "wherein/exchange/names.h"

namespace wherein {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

class TableTest : public testing::Test {
 protected:
  Path Saved(std::string_view text) const {
    WriteFile(folder.path() / "table.txt", text);
    return folder.path() / "table.txt";
  }
  std::vector<KeywordRow> Keywords(std::string_view text) const { return ReadKeywordTable(Saved(text)).rows; }
  LabelledSet Boxes(std::string_view text) const { return ReadLabelledSet({.path = Saved(text)}); }
  Box FirstBox(std::string_view text) const {
    return ToPixels(Boxes(text).Labels(0, {2048, 2048}).at(0).box, {2048, 2048});
  }

  TemporaryFolder folder;
};

TEST_F(TableTest, EverySpellingOfAKeywordTableReadsAlike) {
  for (const std::string& text : {
           "file,keywords\na.jpg,hot dog;1987;Dänemark\n"s,
           "\xEF\xBB\xBF"
           "File Name;Keywords\r\n\r\na.jpg;\"hot dog; 1987 ;Dänemark;\"\r\n;\r\n"s,
           "sep=;\nfile;keywords\na.jpg;hot dog;1987;Dänemark"s,
           "My photos, 2020\r\rnotes\tTags\tpath\rx\thot\u00A0dog;1987;Da\u0308nemark\ta.jpg\r"s,
           "Name,Spring export\nphoto,photo\nfile,keywords\na.jpg,hot dog;1987;Dänemark\nTotal,"s,
           "SourceFile,Subject\na.jpg,\"hot dog, 1987, Dänemark\"\n"s,
           "file,keyword 1,keyword 2,keyword 3\na.jpg,hot dog,1987,Dänemark\n"s,
           ",file,keywords\n0,a.jpg,\"['hot dog', '1987', 'Dänemark']\"\n"s,
           R"({"file": "a.jpg", "keywords": ["hot dog", 1987, "D\u00e4nemark"]})"s,
           R"([{"keywords": "hot dog;1987;Dänemark", "extra": {}, "path": "a.jpg"}])"s,
       }) {
    const std::vector<KeywordRow> rows = Keywords(text);
    ASSERT_EQ(rows.size(), 1) << text;
    EXPECT_EQ(rows[0].file, "a.jpg") << text;
    EXPECT_THAT(rows[0].metadata.keywords, ElementsAre("hot dog", "1987", "Dänemark")) << text;
  }
}

TEST_F(TableTest, CommasStayInWordsWhereSemicolonsPartThem) {
  EXPECT_THAT(Keywords("file,keywords\na,\"Smith, John\"\nb,x;y").at(0).metadata.keywords, ElementsAre("Smith, John"));
}

TEST_F(TableTest, ReadsTheUnicodeTextThatSpreadsheetsSave) {
  const std::u16string text = u"\uFEFFfile\tkeywords\r\na.jpg\t猫\r\n";
  EXPECT_THAT(Keywords({reinterpret_cast<const char*>(text.data()), 2 * text.size()}).at(0).metadata.keywords,
              ElementsAre("猫"));
}

TEST_F(TableTest, DatesAreReadByTheWholeColumn) {
  for (const char* dates : {"1987-06-02\nb,x,1987", "2.6.1987", "02/06/1987\nb,x,21/06/1987", "6/2/1987\nb,x,6/21/1987",
                            "2 Jun 1987", "\"June 2, 1987\""}) {
    EXPECT_EQ(Keywords("file,keywords,date\na,x,"s + dates).at(0).metadata.taken, "1987-06-02") << dates;
  }
}

TEST_F(TableTest, WhatIsUnclearIsRefusedWithItsCause) {
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"a.jpg,cow\n", "no column \"file\""},
           {"file,stichwörter\na.jpg,cow\n", "no column \"keywords\""},
           {"file,keywords\na.jpg,x\nb.jpg,caf\xE9\n", "line 3: this is not UTF-8"},
           {"file,keywords\na.jpg,\"cow\nb.jpg,\"dog\"\n", "line 2: a quotation mark"},
           {"file,keywords,date\na.jpg,x,01/02/2024\n", "line 2: the date 01/02/2024"},
           {"{\"file\": \"a\", \"keywords\": []}\n{\"file\": \n", "line 2: this is not valid JSON"},
       }) {
    EXPECT_THAT([&] { Keywords(text); }, ThrowsMessage<Error>(HasSubstr(cause)));
  }
  for (const auto& [rows, cause] : std::vector<std::pair<std::string, std::string>>{
           {"a,cow,1,2,\"1,234\",9", "line 2: the comma in 1,234"},
           {"a,cow,1,2,NaN,9", "xmax is \"NaN\""},
           {"a,cow,1,2,,9", "xmax is empty"},
           {"a,cow,1,5,2,3,4", "more cells than the header"},
           {"a,cow,50,50,10,10", "ends before it begins"},
           {"a,,1,2,3,4", "no word"},
       }) {
    EXPECT_THAT([&] { Boxes("file,label,xmin,ymin,xmax,ymax\n" + rows); }, ThrowsMessage<Error>(HasSubstr(cause)));
  }
  EXPECT_THAT([&] { Boxes("file,label,xmin,ymin,xmax,ymax,width,height\na,cow,10,10,40,30,30,20"); },
              ThrowsMessage<Error>(HasSubstr("boxes' own")));
}

TEST_F(TableTest, EverySpellingOfABoxReadsAlike) {
  for (const char* text : {
           "file,label,xmin,ymin,xmax,ymax\na.jpg,cow,12.5,16,1024,512\nTotal,,12.5,16,1024,512",
           "Image;Class;X min (px);Y min (px);X max (px);Y max (px)\n;;px;px;px;px\na.jpg;cow;12,5;16;1.024;512",
           "file,label,xmin,ymin,xmax,ymax\na.jpg,cow,12.5,1.6E+01,\"1,024\",512 px",
           "file;label;xmin;ymin;xmax;ymax\na.jpg;cow;12,5;１６;1\u00A0024,0;512",
           "file,label,x1,y1,x2,y2\na.jpg,cow,12.5,16,1024,512",
           "file,label,x0,y0,x1,y1\na.jpg,cow,12.5,16,1024,512",
           "ImageID,LabelName,XMin,XMax,YMin,YMax\na,cow,\"0,006103515625\",\"0,5\",\"0,0078125\",\"0,25\"",
       }) {
    EXPECT_EQ(FirstBox(text), (Box{12.5, 16, 1024, 512})) << text;
  }
}

TEST_F(TableTest, WhatIsWrittenIsReadBack) {
  std::mt19937 random(3);
  const std::string_view alphabet = "ab,;\"\n\t=-@' ";
  std::vector<std::vector<std::string>> rows(200);
  std::string text = "one,two\n";
  for (auto& row : rows) {
    for (int column = 0; column < 2; ++column) {
      std::string cell(1, "=+a\""[random() % 4]);
      for (int i = random() % 6; i > 0; --i) cell += alphabet[random() % alphabet.size()];
      row.push_back(cell + 'z');
    }
    text += CsvRow(row);
  }
  Table table(Saved(text), {{{"one"}, ColumnKind::kText, true}, {{"two"}}});
  std::vector<std::vector<std::string>> read;
  table.ForEachRow([&] { read.push_back({std::string(table.Text(0)), std::string(table.Text(1))}); });
  EXPECT_EQ(read, rows);
  EXPECT_EQ(CsvRow(std::vector{"=1+1"s}), "'=1+1\n");
}

TEST_F(TableTest, AnyBytesGiveRowsOrAnError) {
  std::mt19937 random(5);
  const std::string sound =
      "file,label,xmin,ymin,xmax,ymax,width,height\na.jpg,\"c,w\",1,2,30.5,40,50,60\nb.jpg,dog,1,2,3,4,,\n";
  const std::string_view alphabet = ",;\"\n\r.-e9 {[`";
  for (int round = 0; round < 500; ++round) {
    std::string text = sound;
    for (int i = 0; i < 2; ++i) text[random() % text.size()] = alphabet[random() % alphabet.size()];
    try {
      const LabelledSet set = Boxes(text);
      for (std::size_t photo = 0; photo < set.size(); ++photo) {
        for (const Label& label : set.Labels(photo, set.LikelySizes()[photo])) EXPECT_FALSE(label.box.empty()) << text;
      }
    } catch (const Error& error) {
      EXPECT_THAT(error.what(), HasSubstr("table.txt"));
    }
  }
}

std::vector<std::string> Matched(const std::vector<std::string>& names, const std::vector<std::string>& paths) {
  std::vector<std::string> found;
  for (const NameMatch& match : MatchNames(names, "/nowhere/tables", paths)) {
    found.push_back(match.path ? paths[*match.path] : match.rivals > 0 ? "several" : "none");
  }
  return found;
}

TEST(NamesTest, FindsTheOnePhotoThatIsMeant) {
  const std::vector<std::string> paths{
      "/p/a.jpg", "/p/2019/a.jpg", "/p/2019/b.jpg", "/p/2020/b.jpg", "/p/2020/Caf\u00E9.JPG", "/p/c.jpg", "/p/c.png"};
  EXPECT_THAT(Matched({"a.jpg", ".\\2019\\a.jpg", "b.jpg", "2020/b", "cafe\u0301.jpg", "c", "c.png", "a.nef", "a.png",
                       "2021/a.jpg", ""},
                      paths),
              ElementsAre("/p/a.jpg", "/p/2019/a.jpg", "several", "/p/2020/b.jpg", paths[4], "several", "/p/c.png",
                          "/p/a.jpg", "none", "none", "none"));
}

TEST(NamesTest, OfPathsFromAnotherMachineOnlyTheClosestMatches) {
  EXPECT_THAT(Matched({"D:\\Photos\\2019\\a.jpg", "D:\\Photos\\2020\\a.jpg", "/x/b.jpg", "/y/b.jpg"},
                      {"/p/2020/a.jpg", "/p/b.jpg"}),
              ElementsAre("none", "/p/2020/a.jpg", "none", "none"));
}

}  // namespace
}  // namespace wherein
